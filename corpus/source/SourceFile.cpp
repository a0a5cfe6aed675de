#include "corpus/source/SourceFile.h"

#include "corpus/reports/Report.h"
#include "support/Files.h"
#include "support/Pattern.h"
#include "support/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefuzz {

constexpr std::array Extensions = {".c",   ".i", ".cpp", ".cc",
                                   ".cxx", ".C", ".ii"};

bool isCode(StringRef Path) {
  return is_contained(Extensions, sys::path::extension(Path));
}

static bool isArchive(StringRef Path) {
  static const RE2 Archive(R"((?s).*\.(zip|tgz|tar(\.\w+)?))", RE2::Latin1);
  return matches(Path, Archive);
}

static std::string stemOf(StringRef Path) {
  return Path.rsplit('.').first.str();
}

bool holdsSource(StringRef Path) {
  return isCode(Path) || Path.ends_with(".sh") || isArchive(Path);
}

Words withoutCrashScripts(Words Paths) {
  StringSet<> Scripts;
  for (const std::string &Path : Paths)
    if (isCode(Path))
      Scripts.insert(stemOf(Path) + ".sh");
  erase_if(Paths,
           [&](const std::string &Path) { return Scripts.contains(Path); });
  return Paths;
}

/// The first command of clang among the lines of \p Text that match \p Line.
static std::optional<Words> commandIn(StringRef Text, const RE2 &Line) {
  std::string Command;
  for (std::string Each; consumeNext(Text, Line, Each);) {
    Command += StringRef(plainCharacters(Each)).rtrim();
    if (Command.ends_with("\\"))
      Command.back() = ' ';
    else if (std::optional<Words> Found =
                 findClangCommand(std::exchange(Command, "")))
      return Found;
  }
  return std::nullopt;
}

static SourceCode sourceOf(StringRef Name, StringRef Code, StringRef Script) {
  static const RE2 RunLine(
      R"((?m)^[ \t]*(?://+|/\*|\*)[ \t]*RUN:(.*?)(?:\*/[ \t]*)?$)",
      RE2::Latin1),
      Statement(R"((?m)^[ \t]*([^#\s].*)$)", RE2::Latin1);
  const std::string Text = decodeText(Code);
  const std::optional<Words> Run = commandIn(Text, RunLine),
                             Scripted =
                                 commandIn(decodeText(Script), Statement);
  // The source of a crash may still have the RUN line of the file that it came
  // from.
  const bool PrefersScript =
      Scripted && (!Run || is_contained(*Scripted, "-cc1"));
  return {Text, (PrefersScript ? Scripted : Run).value_or(Words()),
          !Name.ends_with(".c") && !Name.ends_with(".i")};
}

/// Nothing is written to disk, so the names in the archive can do no harm.
static absl::StatusOr<SourceCode> readArchive(const std::string &Path,
                                              uint64_t MaxMegabytes) {
  auto Tar = [&](Words Arguments) -> absl::StatusOr<std::string> {
    Arguments.insert(Arguments.begin(), {"bsdtar", "-f", Path});
    LET_OR_RETURN(Run, runProgram(Arguments, "",
                                  {.CpuTime = absl::Seconds(20),
                                   .OutputMegabytes = MaxMegabytes}));
    if (Run.Signal)
      return failure("holds more than " + Twine(MaxMegabytes) +
                     " MB; see --max-input-mb");
    if (!Run.succeeded())
      return failure(StringRef(Run.Errors).split('\n').first);
    return std::move(Run.Output);
  };
  auto Member = [&](const std::string &Name) {
    return Tar({"-xOq", "--", replaceAll(Name, R"([][*?\\])", R"(\\\0)")});
  };
  LET_OR_RETURN(Listing, Tar({"-t"}));
  SmallVector<StringRef> Names, Sources;
  SplitString(Listing, Names, "\n");
  // macOS adds a hidden twin of each file.
  copy_if(Names, std::back_inserter(Sources), [](StringRef Name) {
    return isCode(Name) && !sys::path::filename(Name).starts_with("._");
  });
  if (Sources.size() != 1)
    return failure(
        Sources.empty()
            ? "holds no C or C++ file"
            : "holds several C or C++ files; unpack it, and name the folder");
  const std::string Script = stemOf(Sources.front()) + ".sh";
  LET_OR_RETURN(Code, Member(Sources.front().str()));
  return sourceOf(Sources.front(), Code,
                  is_contained(Names, Script) ? Member(Script).value_or("")
                                              : "");
}

absl::StatusOr<SourceCode> readSource(const std::string &Path,
                                      uint64_t MaxMegabytes) {
  if (isArchive(Path))
    return about(Path, readArchive(Path, MaxMegabytes));
  if (!isCode(Path)) {
    RETURN_IF_ERROR(readFile(Path, MaxMegabytes).status());
    for (const char *Extension : Extensions)
      if (sys::fs::exists(stemOf(Path) + Extension))
        return readSource(stemOf(Path) + Extension, MaxMegabytes);
    return failure(
        Path + ": is a script, and has no C or C++ file of its name beside it");
  }
  LET_OR_RETURN(Code, readFile(Path, MaxMegabytes));
  SourceCode Source = sourceOf(
      Path, Code, readFile(stemOf(Path) + ".sh", MaxMegabytes).value_or(""));
  SmallString<128> Real;
  if (!sys::fs::real_path(Path, Real))
    Source.Folder = sys::path::parent_path(Real);
  return Source;
}

} // namespace lanefuzz
