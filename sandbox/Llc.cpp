#include "sandbox/Llc.h"

#include "codegen/Notes.h"
#include "compat/Version.h"
#include "ir/Mir.h"
#include "support/Pattern.h"
#include "support/Process.h"
#include "targets/Configurations.h"
#include "llvm/ADT/StringExtras.h"

#include <csignal>
#include <cstring>

using namespace llvm;

namespace lanefuzz {

/// Fails unless \p Program compiles an empty function for one of our backends.
static absl::Status checkCompiles(const std::string &Program) {
  std::string Complaint;
  for (const TargetFamily *Family : families()) {
    LET_OR_RETURN(Run, runProgram({Program, "-mtriple=" + Family->Triple.str()},
                                  "define void @trivial() {\n  ret void\n}\n"));
    if (Run.Interrupted ||
        (Run.succeeded() && StringRef(Run.Output).contains("trivial")))
      return absl::OkStatus();
    if (Complaint.empty())
      Complaint = StringRef(Run.Errors).trim().split('\n').first;
  }
  return failure(Program + ": cannot compile a trivial input" +
                 (Complaint.empty() ? "" : ": ") + Complaint);
}

absl::StatusOr<std::shared_ptr<Llc>> Llc::open(const std::string &Path,
                                               const CompileLimits &Limits) {
  static const RE2 VersionLine(R"(LLVM version ((\d+)\S*))");
  LET_OR_RETURN(Printed, runProgram({Path, "--version"}));
  CompilerIdentity Identity = {
      .HasAssertions = StringRef(Printed.Output).contains("with assertions"),
      .Path = Path};
  unsigned Major = 0;
  if (!occurs(Printed.Output, VersionLine, Identity.Version, Major))
    return failure(
        Path +
        ": is not llc, or does not start: --version names no LLVM version");
  RETURN_IF_ERROR(checkCompiles(Path));
  return std::shared_ptr<Llc>(new Llc(std::move(Identity), Major, Limits));
}

std::string Llc::findUnknownIntrinsic(StringRef Text, const Flags &Config) {
  // llc gives attributes to the declarations that it knows, and MIR shows them.
  static const RE2 Declaration(R"((?m)^(declare .*@llvm\..*\))[^()\n]*$)");
  static const RE2 Bare(R"((?m)^ *declare .*@(llvm\.[\w.]+)\(.*\)$)");
  std::string Declarations;
  for (std::string Line; consumeNext(Text, Declaration, Line);)
    if (!KnownIntrinsics.contains(Line))
      Declarations += Line + "\n";
  if (Declarations.empty())
    return "";
  const auto Printed =
      runProgram({identity().Path, "-mtriple=" + Config.triple().str(),
                  "-stop-after=finalize-isel"},
                 Declarations);
  std::string Name;
  if (Printed.ok() && Printed->succeeded() &&
      !occurs(Printed->Output, Bare, Name))
    for (const StringRef Line : split(Declarations, '\n'))
      KnownIntrinsics.insert(Line);
  return Name;
}

static std::string logOf(const ProcessResult &Run) {
  if (Run.succeeded())
    return "";
  std::string Ending = note::ErrorReported.str();
  if (Run.OutOfTime)
    Ending = note::CpuLimit;
  else if (StringRef(Run.Errors).contains("std::bad_alloc"))
    Ending = note::MemoryLimit;
  else if (Run.Signal)
    Ending = note::Signal.str() + " " + sigabbrev_np(Run.Signal);
  else if (StringRef(Run.Errors).contains("LLVM ERROR"))
    Ending = note::Usage;
  return Run.Errors + "\n" + note::line(note::Ended, Ending) +
         note::line(note::Opaque, "llc");
}

static CompileResult refusal(const std::string &Reason) {
  return {.Log = Reason + "\n" + note::line(note::Ended, note::Invalid)};
}

/// The warning of a name that llc has ignored, unless that changes nothing: a
/// feature that is turned off, or that those which it knows imply.
static std::string findIgnoredName(StringRef Errors, const Program &P) {
  static const RE2 Warning(
      R"(('([^']*)' is not a recognized (?:feature|processor)))");
  std::map<std::string, std::string> Ignored;
  for (std::string Text, Name; consumeNext(Errors, Warning, Text, Name);)
    if (!Name.starts_with("-"))
      Ignored[Name] = Text;
  for (const Function &F : P.module()) {
    if (F.isDeclaration() || Ignored.empty())
      continue;
    Flags Known;
    Known.set("mattr",
              F.getFnAttribute("target-features").getValueAsString().str());
    Known = Known.overriddenBy(P.Config);
    const std::vector<std::string> Asked = Known.features();
    std::vector<std::string> Kept = Asked;
    erase_if(Kept,
             [&](const std::string &Each) { return Ignored.contains(Each); });
    Known.setFeatures(Kept);
    for (const auto &[Name, Text] : Ignored)
      if (!Name.starts_with("+") || (is_contained(Asked, Name) &&
                                     !Machine::of(Known).has(Name.substr(1))))
        return Text;
  }
  return "";
}

CompileResult Llc::compile(const Input &In, const CompileOptions &Options) {
  const absl::StatusOr<Program> P = Program::parse(In);
  if (!P.ok())
    return refusal(messageOf(P.status()));
  const bool IsOurs = identity().Path == llcPath();
  const std::string Text = IsOurs ? P->toText() : P->toTextFor(Major);
  if (const std::string Name = IsOurs || isMir(P->Config)
                                   ? ""
                                   : findUnknownIntrinsic(Text, P->Config);
      !Name.empty())
    return refusal("it does not know " + Name);

  // Beside the compile, llc has to start, and to read its input.
  const CompileLimits Allowed =
      scaled(Limits, budgetScale(P->module()), Options.Patience);
  std::vector<std::string> Command = P->Config.arguments();
  Command.insert(Command.begin(), identity().Path);
  absl::StatusOr<ProcessResult> Run =
      runProgram(Command, Text,
                 {Allowed.CpuTime + absl::Milliseconds(500),
                  Allowed.Megabytes + 64 + Text.size() / 10000});
  if (!Run.ok())
    return refusal(messageOf(Run.status()));
  if (Run->Interrupted)
    return {.Interrupted = true};
  if (Run->Signal == SIGKILL && !Run->OutOfTime)
    return refusal("it was killed");

  static const RE2 Rejected(
      R"((?m)(<stdin>:\d+:\d+: error: .*|Unknown command line argument '.*?'|for the --?\S+ option: .*|)"
      R"(error: <stdin>:\d+:.*|run-pass .* is not registered.*|"[^"]*" pass is not registered.*|input module (?:cannot be verified|is broken)|unable to get target.*|invalid target.*|No available targets.*))");
  if (std::string Problem = findIgnoredName(Run->Errors, *P);
      !Problem.empty() ||
      (!Run->succeeded() && occurs(Run->Errors, Rejected, Problem)))
    return refusal(Problem);
  return {.Succeeded = Run->succeeded(),
          .Log =
              Run->succeeded() && Options.KeepLog ? Run->Errors : logOf(*Run),
          .Output = std::move(Run->Output)};
}

} // namespace lanefuzz
