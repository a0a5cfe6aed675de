#include "sandbox/Clang.h"

#include "codegen/Notes.h"
#include "support/Pattern.h"
#include "support/Process.h"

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
  const Clang Result(std::move(Identity), Limits);
  if (const CompileResult Trivial =
          Result.emitIr("void trivial(void) {}\n", 20);
      !Trivial.Interrupted && !StringRef(Trivial.Output).contains("trivial"))
    return failure(Path + ": cannot compile a trivial input");
  return Result;
}

Clang Clang::with(std::vector<std::string> Given) const {
  Clang Copy = *this;
  Copy.Arguments = std::move(Given);
  return Copy;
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
  std::vector<std::string> Command = {identity().Path, "-x", "c"};
  append_range(Command, Arguments);
  append_range(Command, Action);
  Command.insert(Command.end(), {"-w", "-fno-crash-diagnostics",
                                 "--no-default-config", "-o", "-", "-"});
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

CompileResult Clang::emitIr(StringRef Source, unsigned Patience) const {
  return run(Source, {"-S", "-emit-llvm"}, Patience);
}

CompileResult Clang::compileSource(StringRef Source, unsigned Patience) const {
  return run(Source, {"-c"}, Patience);
}

CompileResult Clang::compile(const Input &In, const CompileOptions &Options) {
  const absl::StatusOr<Program> P = Program::parse(In);
  unsigned Major = 0;
  StringRef(identity().Version).consumeInteger(10, Major);
  return run(P.ok() ? P->toTextFor(Major) : "unreadable",
             {"-c", "-Xclang", "-disable-llvm-passes", "-x", "ir"},
             Options.Patience);
}

} // namespace lanefuzz
