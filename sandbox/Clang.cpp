#include "sandbox/Clang.h"

#include "codegen/Notes.h"
#include "support/Files.h"
#include "support/Names.h"
#include "support/Pattern.h"
#include "support/Process.h"
#include "targets/Backend.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<Clang> Clang::open(const std::string &Path,
                                  const CompileLimits &Limits) {
  static const RE2 VersionLine(R"(clang version (\d[\w.]*))");
  LET_OR_RETURN(Printed, runProgram({Path, "--version"}));
  CompilerIdentity Identity = {
      .HasAssertions = StringRef(Printed.Output).contains("+assertions"),
      .Path = Path};
  if (!occurs(Printed.Output, VersionLine, Identity.Version))
    return failure(Path + ": is not clang, or does not start: --version names "
                          "no version of clang");
  Clang Result(std::move(Identity), Limits);
  LET_OR_RETURN(Asked, runProgram({Path, "-print-resource-dir"}));
  Result.Resources = StringRef(Asked.Output).trim();
  if (const CompileResult Trivial =
          Result.emitIr("void trivial(void) {}\n", 20);
      !Trivial.Interrupted && !StringRef(Trivial.Output).contains("trivial"))
    return failure(Path + ": cannot compile a trivial input");
  return Result;
}

Clang Clang::with(std::vector<std::string> Given, std::string SourceFolder,
                  std::vector<std::string> Others) const {
  Clang Copy = *this;
  Copy.Arguments = std::move(Given);
  Copy.Folder = std::move(SourceFolder);
  Copy.IncludeFolders = std::move(Others);
  return Copy;
}

/// Where Debian has the headers of a cross toolchain.
static std::string crossFolderOf(Triple::ArchType Arch) {
  return ("/usr/" + Triple::getArchTypeName(Arch) + "-linux-gnu").str();
}

std::vector<std::string> Clang::readableFolders() const {
  std::vector<std::string> Folders = {Resources, "/usr/lib/gcc-cross"};
  for (const Backend *Each : allBackends())
    for (const Triple::ArchType Arch : Each->Architectures)
      Folders.push_back(crossFolderOf(Arch));
  if (!Folder.empty())
    Folders.push_back(Folder);
  append_range(Folders, IncludeFolders);
  return Folders;
}

/// A virtual file system that has only \p Folders.
static std::string overlayOf(ArrayRef<std::string> Folders) {
  json::Array Roots;
  for (const std::string &Each : Folders)
    Roots.push_back(json::Object{{"type", "directory-remap"},
                                 {"name", jsonText(Each)},
                                 {"external-contents", jsonText(Each)}});
  return formatv("{0}",
                 json::Value(json::Object{{"version", 0},
                                          {"redirecting-with", "redirect-only"},
                                          {"roots", std::move(Roots)}}));
}

absl::Status Clang::checkIncludes(StringRef Source) const {
  static const RE2 Dependency(R"(\s((?:\\.|[^\s\\])+))", RE2::Latin1),
      Escape(R"(\\(.))", RE2::Latin1);
  if (Folder.empty())
    return absl::OkStatus();
  const std::string Rule =
      run(Source,
          isInner() ? std::vector<std::string>{"-Eonly", "-dependency-file",
                                               "-", "-MT", "x", "-MG"}
                    : std::vector<std::string>{"-M", "-MG"},
          /*Patience=*/20)
          .Output;
  StringRef Rest = Rule;
  for (std::string Word; consumeNext(Rest, Dependency, Word);) {
    const std::string Name = replaceAll(Word, Escape, R"(\1)");
    if (SmallString<128> Real; Name.starts_with(Folder + "/") &&
                               !sys::fs::real_path(Name, Real) &&
                               !Real.starts_with(Folder + "/"))
      return failure("includes " + Name +
                     ", which leads out of the source's folder");
  }
  return absl::OkStatus();
}

static std::string logOf(const ProcessResult &Run) {
  static const RE2 FromBackend("(?:fatal )?error: error in backend: ");
  const StringRef Errors = Run.Errors;
  std::string Ending = note::Invalid.str();
  if (Run.OutOfTime)
    Ending = note::CpuLimit;
  else if (Errors.contains("std::bad_alloc") ||
           Errors.contains("out of memory"))
    Ending = note::MemoryLimit;
  else if (occurs(Errors, FromBackend))
    Ending = note::Fatal;
  else if (Run.Signal || Errors.contains("Stack dump:"))
    Ending = note::Signal;
  else if (Errors.contains("no libcall available"))
    Ending = note::ErrorReported;
  // The driver then adds errors of its own.
  return replaceAll(Errors.split("clang frontend command failed")
                        .first.rsplit('\n')
                        .first.str(),
                    FromBackend, "LLVM ERROR: ") +
         "\n" + note::line(note::Ended, Ending);
}

CompileResult Clang::run(StringRef Text, ArrayRef<std::string> Action,
                         unsigned Patience) const {
  SmallString<128> Overlay;
  std::ignore =
      sys::fs::createTemporaryFile("lanefuzz-overlay", "json", Overlay);
  const FileRemover Remover(Overlay);
  if (const absl::Status Written =
          writeFile(Overlay.str().str(), overlayOf(readableFolders()));
      !Written.ok())
    return {.Log = messageOf(Written) + "\n" +
                   note::line(note::Ended, note::Invalid)};

  std::vector<std::string> Command = {identity().Path};
  if (isInner())
    Command.insert(Command.end(), {"-cc1", "-isystem", Resources + "/include"});
  else
    Command.insert(Command.end(),
                   {"-fno-crash-diagnostics", "--no-default-config"});
  Command.insert(Command.end(),
                 {"-x", "c", "-w", "-ivfsoverlay", Overlay.str().str()});
  if (!Folder.empty())
    Command.insert(Command.end(), {"-I", Folder});
  for (const std::string &Each : IncludeFolders)
    Command.insert(Command.end(), {"-I", Each});
  // They also stand in for those of musl, and of bare metal.
  for (StringRef Each : Arguments)
    if (Each.consume_front("--target=") && Triple(Each).isOSBinFormatELF())
      Command.insert(
          Command.end(),
          {"-idirafter", crossFolderOf(Triple(Each).getArch()) + "/include"});
  append_range(Command, drop_begin(Arguments, isInner()));
  append_range(Command, Action);
  Command.insert(Command.end(), {"-o", "-", "-"});
  // Source is far denser than IR, and the optimizer runs too.
  const CompileLimits Allowed =
      scaled(Limits, 1 + static_cast<double>(Text.size()) / 1e5, Patience);
  absl::StatusOr<ProcessResult> Run =
      runProgram(Command, Text,
                 {Allowed.CpuTime + absl::Seconds(1), Allowed.Megabytes + 256});
  if (!Run.ok())
    return {.Log = messageOf(Run.status()) + "\n" +
                   note::line(note::Ended, note::Invalid)};
  return {.Succeeded = Run->succeeded(),
          .Interrupted = Run->Interrupted,
          .Log = Run->succeeded() ? "" : logOf(*Run),
          .Output = std::move(Run->Output)};
}

CompileResult Clang::optimizeAtLink(StringRef Ir, unsigned Patience) const {
  std::string Level = "0";
  for (const StringRef Each : Arguments)
    if (Each.starts_with("-O"))
      Level = Each == "-O0" || Each == "-O1"      ? Each.substr(2)
              : Each == "-O3" || Each == "-Ofast" ? "3"
                                                  : "2";
  // Its headers lie in lib/clang/N.
  absl::StatusOr<ProcessResult> Run = runProgram(
      {Resources + "/../../../bin/opt", "-S",
       "-internalize-public-api-list=main",
       formatv("-passes={0}lto<O{1}>",
               occurs(Ir, compiled(R"(\ndefine [^\n]*@main\()"))
                   ? "internalize,"
                   : "",
               Level)},
      Ir,
      {scaled(Limits, 1 + static_cast<double>(Ir.size()) / 1e5, Patience)
           .CpuTime});
  if (!Run.ok())
    return {.Log = "-flto needs the opt beside clang\n" +
                   note::line(note::Ended, note::Invalid)};
  return {.Succeeded = Run->succeeded(),
          .Interrupted = Run->Interrupted,
          .Log = Run->succeeded() ? "" : logOf(*Run),
          .Output = std::move(Run->Output)};
}

CompileResult Clang::emitIr(StringRef Source, unsigned Patience) const {
  CompileResult Emitted = run(
      Source, ArrayRef<std::string>({"-S", "-emit-llvm"}).drop_front(isInner()),
      Patience);
  bool AtLink = false;
  for (const StringRef Each : Arguments)
    AtLink = Each.starts_with("-flto") || (AtLink && Each != "-fno-lto");
  if (!Emitted.Succeeded || !AtLink)
    return Emitted;
  // The summary is for the linker alone.
  return optimizeAtLink(
      replaceAll(Emitted.Output, compiled(R"((?m)^\^\d+ = .*$)"), ""),
      Patience);
}

CompileResult Clang::compileSource(StringRef Source, unsigned Patience) const {
  return run(Source, {isInner() ? "-emit-obj" : "-c"}, Patience);
}

CompileResult Clang::compile(const Input &In, const CompileOptions &Options) {
  const absl::StatusOr<Program> P = Program::parse(In);
  unsigned Major = 0;
  StringRef(identity().Version).consumeInteger(10, Major);
  std::vector<std::string> Action = {isInner() ? "-emit-obj" : "-c", "-x",
                                     "ir"};
  if (!OptimizesIr && !isInner())
    Action.emplace_back("-Xclang");
  if (!OptimizesIr)
    Action.emplace_back("-disable-llvm-passes");
  return run(P.ok() ? P->toTextFor(Major) : "unreadable", Action,
             Options.Patience);
}

} // namespace lanefuzz
