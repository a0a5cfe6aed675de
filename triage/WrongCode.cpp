#include "triage/WrongCode.h"

#include "execution/Emulators.h"
#include "support/Pattern.h"
#include "support/Process.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <set>

using namespace llvm;

namespace lanefuzz {

static std::string assemblyOf(const Program &P, const Toolchain &Tools) {
  constexpr size_t MaxLines = 80;
  static const RE2 Noise(
      R"(\s*(\.(cfi|p2align|globl|type|size|text|file|section|attribute|variant|option|ident|Lfunc).*)?)");
  Input In = P.toInput();
  In.Config.erase("filetype");
  In.Config.set("asm-verbose", "0");
  const std::string Whole =
      Tools.Tested.compile(In, {.KeepOutput = true}).Output;
  SmallVector<StringRef> Lines;
  StringRef(Whole).split(Lines, '\n');
  erase_if(Lines, [](StringRef Line) { return matches(Line, Noise); });
  return join(ArrayRef(Lines).take_front(MaxLines), "\n") +
         (Lines.size() > MaxLines ? "\n...\n" : "\n");
}

/// The first optional pass after which the code is wrong. Nothing if it is
/// wrong without any.
static std::string findCulprit(const Program &P, const Toolchain &Tools) {
  static const RE2 Running(
      R"((?s).*BISECT: running pass \((\d+)\) ([^\n]*) on )");
  Program Limited = P.clone();
  auto Run = [&](int Limit) {
    Limited.Config.set("opt-bisect-limit", std::to_string(Limit));
    return Tools.Emulators.execute(Limited, Tools.Tested, Tools.ArgumentSets);
  };
  if (const Execution Bare = Run(0); Bare.Wrong || !Bare.Skipped.empty())
    return "";
  std::string Culprit;
  for (int Right = 0, Wrong = 1 << 20, Limit = Wrong; Wrong - Right > 1;
       Limit = (Right + Wrong) / 2) {
    const Execution Result = Run(Limit);
    if (!Result.Skipped.empty() ||
        (Result.Wrong &&
         !occurs(Result.Wrong->CompileLog, Running, Wrong, Culprit)))
      return "";
    if (!Result.Wrong)
      Right = Limit;
  }
  return Culprit;
}

/// Whether the program of the demonstration builds, and then goes wrong.
static bool showsTheBug(const Finding &Record) {
  SmallString<128> Folder;
  if (sys::fs::createUniqueDirectory("lanefuzz-demo", Folder))
    return false;
  const std::string Program = (Folder + "/demo").str();
  const bool IsWritten = writeFile(Program + ".ll", Record.DemoSource).ok();
  const absl::StatusOr<ProcessResult> Run =
      runProgram({"bash", "-o", "pipefail", "-c",
                  "cd \"$0\" || exit; PATH=$1:$PATH\n" + Record.DemoCommands,
                  Folder.str().str(), Record.Tools},
                 "", {absl::Seconds(3)});
  const bool WasBuilt = sys::fs::exists(Program);
  std::ignore = sys::fs::remove_directories(Folder);
  if (!IsWritten || !WasBuilt || !Run.ok() || Run->ExitStatus == 127)
    return false;
  const RE2 Correct(replaceAll(
      StringRef(Record.DemoCommands).rsplit('#').second.str(), R"(\?)", "."));
  return !Run->succeeded() || !matches(Run->Output, Correct);
}

void explainWrongCode(Finding &Record, const Failure &Small,
                      const Toolchain &Tools) {
  Record.Assembly = assemblyOf(Small.P, Tools);
  Record.Culprit = findCulprit(Small.P, Tools);
  if (!showsTheBug(Record))
    Record.DemoSource = Record.DemoCommands = "";
}

static std::string absolute(StringRef Program) {
  const ErrorOr<std::string> Found = sys::findProgramByName(Program);
  SmallString<128> Path(Found ? StringRef(*Found) : Program);
  std::ignore = sys::fs::make_absolute(Path);
  return Path.str().str();
}

/// Where llc is, and for a demonstration the emulator and the linker.
static std::string toolFolders(StringRef Llc, const Failure &Seen) {
  SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      Folders;
  Folders.insert(sys::path::parent_path(absolute(Llc)).str());
  if (Seen.Found.Kind == Verdict::Miscompile) {
    if (const std::vector<std::string> Qemus =
            findQemus(Seen.P.Config.triple());
        !Qemus.empty())
      Folders.insert(sys::path::parent_path(Qemus.front()).str());
    Folders.insert(linkerFolder());
  }
  return join(Folders, ":");
}

void nameTools(Finding &Record, StringRef Llc, const Failure &Seen) {
  Record.Tools = toolFolders(Llc, Seen);
  if (!Record.DemoCommands.empty() && sys::path::filename(Llc) != "llc")
    Record.DemoCommands.replace(0, strlen("llc"), shellQuoted(absolute(Llc)));
}

} // namespace lanefuzz
