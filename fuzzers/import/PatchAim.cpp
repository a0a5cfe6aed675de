#include "fuzzers/import/PatchAim.h"

#include "corpus/reports/Commands.h"
#include "fuzzers/import/Candidate.h"
#include "support/Pattern.h"
#include "support/Process.h"
#include "targets/Configurations.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

static const Backend *ownerOf(StringRef Path) {
  for (const Backend *Each : backends())
    if (Path.lower().find(
            "/" + StringRef(replaceAll(Each->Name.str(), "-", "")).lower() +
            "/") != std::string::npos)
      return Each;
  return nullptr;
}

std::vector<const TargetFamily *> targetsOf(const Patch &Change) {
  std::vector<const TargetFamily *> Targets;
  for (const Patch::File &Each : Change.Files) {
    const Backend *Owner = ownerOf(Each.Path);
    if (!Owner && !Each.isTest())
      return {};
    for (const TargetFamily *Family : families(/*OnlyDefault=*/true))
      if (&Family->backend() == Owner && !is_contained(Targets, Family))
        Targets.push_back(Family);
  }
  return Targets;
}

std::vector<Program> testsOf(const Patch &Change, const Flags &Overrides) {
  std::vector<Program> Found;
  for (const Patch::File &Each : Change.Files) {
    if (!Each.isTest())
      continue;
    std::vector<Flags> Given = flagsOfTest(
        join(map_range(Each.Lines, std::mem_fn(&ReportLine::Text)), "\n"));
    // The RUN lines of an old test are seldom in the diff.
    if (const Backend *Owner = ownerOf(Each.Path); Given.empty() && Owner)
      Given = {
          baseConfig(scalableFamilyOf(Triple(Owner->Families.front().Triple)))};
    std::string Text;
    for (const ReportLine &Line : Each.Lines) {
      Text = (Line.Text.starts_with("define ") || Line.Text.starts_with("@@")
                  ? ""
                  : Text) +
             Line.Text + "\n";
      if (Line.Text != "}" || !Text.starts_with("define "))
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

} // namespace lanefuzz
