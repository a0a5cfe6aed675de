#include "fuzzers/aim/PatchAim.h"

#include "corpus/reports/Candidate.h"
#include "corpus/reports/Commands.h"
#include "support/Pattern.h"
#include "support/Process.h"
#include "targets/Configurations.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

const Backend *backendOfFile(StringRef Path) {
  for (const Backend *Each : backends())
    if (Path.contains_insensitive(("/" + Each->Folder + "/").str()))
      return Each;
  return nullptr;
}

std::vector<const TargetFamily *> targetsOf(const Patch &Change) {
  std::vector<const TargetFamily *> Targets;
  for (const Patch::File &Each : Change.Files) {
    const Backend *Owner = backendOfFile(Each.Path);
    if (!Owner && Each.isCode())
      return {};
    for (const TargetFamily *Family : families(/*OnlyDefault=*/true))
      if (&Family->backend() == Owner && !is_contained(Targets, Family))
        Targets.push_back(Family);
  }
  return Targets;
}

std::vector<Program> testsOf(const Patch &Change, const Flags &Overrides) {
  constexpr StringLiteral Gap = "@@";
  std::vector<Program> Found;
  for (const Patch::File &Each : Change.Files) {
    if (!Each.isTest())
      continue;
    std::vector<std::string> Lines;
    for (const Patch::Hunk &Part : Each.Hunks) {
      Lines.emplace_back(Gap);
      append_range(Lines, Part.Lines);
    }
    std::vector<Flags> Given = flagsOfTest(join(Lines, "\n"));
    // The RUN lines of an old test are seldom in the diff.
    if (const Backend *Owner = backendOfFile(Each.Path); Given.empty() && Owner)
      Given = {
          baseConfig(scalableFamilyOf(Triple(Owner->Families.front().Triple)))};
    std::string Text;
    for (const std::string &Line : Lines) {
      if (Line.starts_with("define ") || Line == Gap)
        Text.clear();
      Text += Line + "\n";
      if (Line != "}" || !Text.starts_with("define "))
        continue;
      auto Read = [&] { return readModule(Text, Given, Overrides); };
      // LLVM's reader may crash.
      if (waitFor(forkChild([&] { return Read().Module.ok() ? 0 : 1; })) == 0) {
        Candidate Whole = Read();
        Whole.Module->Config = Whole.Configs.front();
        Whole.Module->Config.erase("verify-machineinstrs");
        Whole.Module->Origin = Each.Path;
        Found.push_back(std::move(*Whole.Module));
      }
      Text.clear();
    }
  }
  return Found;
}

std::string mirTestsOf(const Patch &Change) {
  static const RE2 Instruction(R"(^[^;#]*= (?:[a-z]+ )*([A-Z]\w+))",
                               RE2::Latin1);
  std::string Names;
  for (const Patch::File &Each : Change.Files)
    if (const Backend *Owner = backendOfFile(Each.Path);
        Owner && Each.Path.ends_with(".mir"))
      for (const Patch::Hunk &Part : Each.Hunks)
        for (const unsigned Index : Part.Added)
          if (std::string Name; occurs(Part.Lines[Index], Instruction, Name))
            Names += Owner->Folder.str() + "::" + Name + "\n";
  return Names;
}

} // namespace lanefuzz
