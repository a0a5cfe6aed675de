#include "triage/WrongCode.h"

#include "absl/strings/str_replace.h"
#include "compat/Version.h"
#include "execution/emulator/Emulators.h"
#include "support/Pattern.h"
#include "support/Process.h"
#include "support/ScratchFolder.h"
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

/// Whether the program of \p Demo builds, and then goes wrong. \p Tool is what
/// its commands mean by \p Name.
static bool showsTheBug(const Demonstration &Demo, const Triple &Triple,
                        StringRef Name, StringRef Tool) {
  const ScratchFolder Folder;
  if (!Folder.status().ok())
    return false;
  const std::string Program = Folder.path("demo");
  const bool IsWritten =
      writeFile(Program + ".ll", Demo.Source).ok() &&
      writeFile(Program + ".c", Demo.Driver).ok() &&
      !sys::fs::create_link(absolute(Tool), Folder.path(Name));
  std::string Path = Folder.path("") + ":" + linkerFolder();
  for (const std::string &Qemu : findQemus(Triple))
    Path += ":" + sys::path::parent_path(Qemu).str();
  const absl::StatusOr<ProcessResult> Run =
      runProgram({"bash", "-o", "pipefail", "-c",
                  "cd \"$0\" || exit; PATH=$1:$PATH\n" + Demo.Commands,
                  Folder.path(""), Path},
                 "", {.CpuTime = absl::Seconds(3), .OutputMegabytes = 64});
  const bool WasBuilt = sys::fs::exists(Program);
  if (!IsWritten || !WasBuilt || !Run.ok() || Run->ExitStatus == 127)
    return false;
  const RE2 Correct(replaceAll(
      StringRef(Demo.Commands).rsplit('#').second.str(), R"(\?)", "."));
  return !Run->succeeded() || !matches(Run->Output, Correct);
}

WrongCode explainWrongCode(const Failure &Small, const Toolchain &Tools,
                           StringRef Llc) {
  const Demonstration &Demo = Small.Found.Demo;
  if (!Demo.Source.empty() &&
      showsTheBug(Demo, Small.P.Config.triple(), "llc", Llc))
    return {assemblyOf(Small.P, Tools), Demo.Source, Demo.Driver,
            Demo.Commands};
  return {.Assembly = assemblyOf(Small.P, Tools),
          .DemoCommands =
              Demo.Source.empty()
                  ? Demo.Commands
                  : "a caller in C does not show it, or could not be built"};
}

std::string withMain(const std::string &Source, const Failure &Emitted,
                     StringRef Clang) {
  static const RE2 Head(
      R"((?m)^(?:__attribute__\(\(.*?\)\) |__arm\w+ )*(.*?) f\((.*?)\)[\w "()]*\{$)");
  const Demonstration &Demo = Emitted.Found.Demo;
  std::string Result, Parameters, Options;
  if (Demo.Offsets.empty() || StringRef(Demo.Commands).contains("--wrap") ||
      !occurs(Source, Head, Result, Parameters) ||
      !occurs(Source, compiled("^// RUN: clang (.*) -c %s"), Options))
    return Source;
  std::vector<std::string> Arguments;
  for (const auto &[Each, Offset] :
       zip(to_vector(split(Parameters, ", ")), Demo.Offsets))
    if (Each != "void")
      Arguments.push_back(
          formatv("*({0}*)(block + {1})",
                  replaceAll(Each.str(), compiled(R"(\w+$)"), ""), Offset));
  const std::string Entry =
      formatv("static void {0}(char *block) {{\n  __typeof__(f) *volatile "
              "call = f;\n  {1}call({2});\n}",
              Harness::EntryName,
              Result == "void" ? ""
                               : formatv("*({0} *)(block + {1}) = ", Result,
                                         Demo.Offsets.back())
                                     .str(),
              join(Arguments, ", "));
  const std::string
      Main = absl::StrReplaceAll(
          Demo.Driver,
          {{"// In demo.ll. It", "// It"},
           {"void " + Harness::EntryName.str() + "(char *block);", Entry}}),
      Running = StringRef(Demo.Commands).split("-o demo\n").second.str();
  auto Commands = [&](StringRef File) {
    return formatv("clang {0} -DDEMO -static -fuse-ld=lld {1} -lm -o demo\n{2}",
                   Options, File, Running)
        .str();
  };
  const std::string Whole =
      Source + "\n#ifdef DEMO\n" +
      replaceAll(Commands("bug.c"), compiled("(?m)^(.)"), R"(// \1)") + Main +
      "#endif\n";
  return showsTheBug({"", Whole, Commands("demo.c")}, Emitted.P.Config.triple(),
                     "clang", Clang)
             ? Whole
             : Source;
}

std::string toolSuffixOf(StringRef Llc, StringRef Version) {
  const std::string Suffix =
      "-" + std::to_string(parseVersion(Version).getMajor());
  const ErrorOr<std::string> Found = sys::findProgramByName("llc" + Suffix);
  return Found && sys::fs::equivalent(*Found, absolute(Llc)) ? Suffix : "";
}

} // namespace lanefuzz
