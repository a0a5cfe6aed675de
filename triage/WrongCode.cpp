#include "triage/WrongCode.h"

#include "compat/Version.h"
#include "execution/emulator/Emulators.h"
#include "support/Pattern.h"
#include "support/Process.h"
#include "llvm/Support/Program.h"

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

static std::string absolute(StringRef Program) {
  const ErrorOr<std::string> Found = sys::findProgramByName(Program);
  SmallString<128> Path(Found ? StringRef(*Found) : Program);
  std::ignore = sys::fs::make_absolute(Path);
  return Path.str().str();
}

/// Whether the program of \p Demo builds, and then goes wrong.
static bool showsTheBug(const Demonstration &Demo, const Triple &Triple,
                        StringRef Llc) {
  SmallString<128> Folder;
  if (sys::fs::createUniqueDirectory("lanefuzz-demo", Folder))
    return false;
  const std::string Program = (Folder + "/demo").str();
  const bool IsWritten = writeFile(Program + ".ll", Demo.Source).ok() &&
                         writeFile(Program + ".c", Demo.Driver).ok() &&
                         !sys::fs::create_link(absolute(Llc), Folder + "/llc");
  std::string Path = Folder.str().str() + ":" + linkerFolder();
  for (const std::string &Qemu : findQemus(Triple))
    Path += ":" + sys::path::parent_path(Qemu).str();
  const absl::StatusOr<ProcessResult> Run =
      runProgram({"bash", "-o", "pipefail", "-c",
                  "cd \"$0\" || exit; PATH=$1:$PATH\n" + Demo.Commands,
                  Folder.str().str(), Path},
                 "", {.CpuTime = absl::Seconds(3), .OutputMegabytes = 64});
  const bool WasBuilt = sys::fs::exists(Program);
  std::ignore = sys::fs::remove_directories(Folder);
  if (!IsWritten || !WasBuilt || !Run.ok() || Run->ExitStatus == 127)
    return false;
  const RE2 Correct(replaceAll(
      StringRef(Demo.Commands).rsplit('#').second.str(), R"(\?)", "."));
  return !Run->succeeded() || !matches(Run->Output, Correct);
}

WrongCode explainWrongCode(const Failure &Small, const Toolchain &Tools,
                           StringRef Llc) {
  const Demonstration &Demo = Small.Found.Demo;
  if (!Demo.Source.empty() && showsTheBug(Demo, Small.P.Config.triple(), Llc))
    return {assemblyOf(Small.P, Tools), Demo.Source, Demo.Driver,
            Demo.Commands};
  return {.Assembly = assemblyOf(Small.P, Tools),
          .DemoCommands =
              Demo.Source.empty()
                  ? Demo.Commands
                  : "a caller in C does not show it, or could not be built"};
}

std::string toolSuffixOf(StringRef Llc, StringRef Version) {
  const std::string Suffix =
      "-" + std::to_string(parseVersion(Version).getMajor());
  const ErrorOr<std::string> Found = sys::findProgramByName("llc" + Suffix);
  return Found && sys::fs::equivalent(*Found, absolute(Llc)) ? Suffix : "";
}

} // namespace lanefuzz
