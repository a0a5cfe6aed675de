#include "corpus/source/Project.h"

#include "corpus/reports/Report.h"
#include "corpus/source/SourceFile.h"
#include "ir/RunLine.h"
#include "support/Files.h"
#include "support/Pattern.h"
#include "targets/Configurations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace lanefuzz {

bool isCompilationDatabase(StringRef Path) {
  return sys::path::filename(Path) == "compile_commands.json";
}

namespace {
struct Row {
  std::string Directory, File;
  std::optional<std::string> Command;
  std::optional<Words> Arguments;
};

bool fromJSON(const json::Value &Json, Row &Read, json::Path Path) {
  json::ObjectMapper Fields(Json, Path);
  return Fields && Fields.map("directory", Read.Directory) &&
         Fields.map("file", Read.File) && Fields.map("command", Read.Command) &&
         Fields.map("arguments", Read.Arguments);
}
} // namespace

static std::string resolved(const std::string &Base, const std::string &Path) {
  SmallString<128> Full(sys::path::is_absolute(Path) ? Path
                                                     : Base + "/" + Path),
      Real;
  return sys::fs::real_path(Full, Real) ? Full.str().str() : Real.str().str();
}

/// The triple that a command gives, or that the name of a cross compiler starts
/// with.
static std::string tripleOf(const Words &Command) {
  static const RE2 Given(R"( --?target[= ](\S+))", RE2::Latin1),
      Cross(
          R"((?:^|[/ ])(\w+(?:-\w+){1,3})-(?:gcc|g\+\+|cc|c\+\+|clang)[^/ ]* )",
          RE2::Latin1);
  std::string Found;
  const std::string Line = join(Command, " ");
  return occurs(Line, Given, Found) || occurs(Line, Cross, Found) ? Found : "";
}

static Unit unitOf(const std::string &File, const std::string &Directory,
                   const Words &Command) {
  static const RE2 Include("-(?:I|isystem|iquote|idirafter)(.*)", RE2::Latin1),
      Output("-o|-M[FTQ]");
  Unit Read = {File};
  for (size_t Index = 1; Index < Command.size(); ++Index) {
    const bool HasNext = Index + 1 < Command.size();
    if (std::string Folder; matches(Command[Index], Include, Folder)) {
      Folder = resolved(Directory,
                        Folder.empty() && HasNext ? Command[++Index] : Folder);
      // Those are this machine's own headers.
      if (Folder != "/usr/include" && Folder != "/")
        Read.Folders.push_back(Folder);
    } else if (matches(Command[Index], Output)) {
      ++Index;
    } else if (Command[Index] == "-include" && HasNext) {
      Read.Included.push_back(resolved(Directory, Command[++Index]));
      Read.Folders.push_back(
          sys::path::parent_path(Read.Included.back()).str());
    } else {
      Read.Arguments.push_back(Command[Index]);
    }
  }
  return Read;
}

static Unit retargeted(Unit Read, const TargetFamily &Target) {
  static const RE2 OfMachine(
      "-m(?:[^l].*|l[^l].*)|--target=.*|-fcf-protection.*", RE2::Latin1);
  if (const auto Given = find(Read.Arguments, "-target");
      Read.Arguments.end() - Given > 1)
    Read.Arguments.erase(Given, Given + 2);
  erase_if(Read.Arguments,
           [](StringRef Each) { return matches(Each, OfMachine); });
  Read.Arguments.push_back("--target=" + Target.Triple.str());
  append_range(Read.Arguments, Target.backend()
                                   .Spelling.ClangOptionsFor(baseConfig(Target))
                                   .value_or(Words()));
  Read.Target = &Target;
  return Read;
}

absl::StatusOr<std::vector<Unit>>
readProject(const std::string &Path, ArrayRef<const TargetFamily *> Targets) {
  constexpr uint64_t MaxMegabytes = 512;
  LET_OR_RETURN(Bytes, readFile(Path, MaxMegabytes));
  const std::string Text = decodeText(Bytes);
  if (isNestedTooDeeply(Text))
    return failure(Path + ": is nested too deeply");
  Expected<std::vector<Row>> Rows =
      json::parse<std::vector<Row>>(Text, "the commands");
  if (!Rows)
    return failure(Path + ": " + toString(Rows.takeError()));
  const std::string Home = resolved(".", sys::path::parent_path(Path).str());
  std::vector<Unit> Units;
  // A library is often built twice, static and shared.
  std::set<std::tuple<std::string, Words, const TargetFamily *>> Seen;
  auto Add = [&](Unit Read) {
    Words Options = harmlessOptions(Read.Arguments);
    erase_if(Options, [](StringRef Each) {
      return matches(Each, compiled(R"(-fPI[CE]|-D\w+_EXPORTS)"));
    });
    if (Seen.emplace(Read.Path, Options, Read.Target).second)
      Units.push_back(std::move(Read));
  };
  for (const Row &Each : *Rows) {
    if (!Each.Arguments && !Each.Command)
      return failure(Path + ": the entry for " + Each.File +
                     " has no command and no arguments");
    const Words Command =
        Each.Arguments ? *Each.Arguments : splitCommand(*Each.Command);
    const std::string Directory = resolved(Home, Each.Directory);
    Unit Read = unitOf(resolved(Directory, Each.File), Directory, Command);
    if (!isCode(Read.Path))
      continue;
    if (const Triple Own(tripleOf(Command));
        Targets.empty() && findBackend(Own)) {
      Read.Arguments.insert(Read.Arguments.begin(), "--target=" + Own.str());
      Add(std::move(Read));
      continue;
    }
    for (const TargetFamily *Target :
         Targets.empty() ? families(/*OnlyDefault=*/true) : Targets.vec())
      Add(retargeted(Read, *Target));
  }
  if (Units.empty())
    return failure(Path + ": names no file of C or C++");
  return Units;
}

} // namespace lanefuzz
