#include "triage/Llc.h"

#include "codegen/Backend.h"
#include "codegen/Notes.h"
#include "codegen/Sandbox.h"
#include "oracles/Diagnose.h"
#include "oracles/Evidence.h"
#include "oracles/Judge.h"
#include "support/Pattern.h"
#include "triage/Respell.h"

#include "oracles/Miscompile.h"
#include "llvm/ADT/StringExtras.h"

#include <cstring>

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<Llc> Llc::open(const std::string &Path) {
  static const RE2 VersionLine(R"(LLVM version ((\d+)\S*))");
  LET_OR_RETURN(Printed, runProgram({Path, "--version"}));
  Llc Result;
  Result.Path = Path;
  if (!occurs(Printed.Output, VersionLine, Result.Version, Result.Major))
    return failure(
        Path +
        ": is not llc, or does not start: --version names no LLVM version");
  Result.Assertions = StringRef(Printed.Output).contains("with assertions");
  return Result;
}

bool needsAssertions(const Diagnosis &Failure) {
  return Failure.isFinding() &&
         (Failure.ProbeOnly || Evidence(Failure.Log).IsAssertion);
}

bool isSameFailure(const Diagnosis &Ours, const Diagnosis &Theirs) {
  if (isEndless(Ours.Kind) || Ours.Kind == Verdict::Crash)
    return Ours.Kind == Theirs.Kind ||
           (isEndless(Ours.Kind) && isEndless(Theirs.Kind));
  // Without the probe, a wrong result number may look like any assertion.
  const bool SameKind =
      Ours.Kind == Theirs.Kind ||
      (Ours.Kind == Verdict::ResultNumber && Theirs.Kind == Verdict::Assertion);
  return SameKind && Ours.Gist == Theirs.Gist;
}

std::string Llc::findUnknownIntrinsic(StringRef Text,
                                      const Flags &Config) const {
  // llc gives attributes to the declarations that it knows, and MIR shows them.
  static const RE2 Declaration(R"((?m)^(declare .*@llvm\..*\))[^()\n]*$)");
  static const RE2 Bare(R"((?m)^ *declare .*@(llvm\.[\w.]+)\(.*\)$)");
  std::string Declarations;
  for (std::string Line; consumeNext(Text, Declaration, Line);)
    Declarations += Line + "\n";
  if (Declarations.empty())
    return "";
  const auto Printed = runProgram(
      {Path, "-mtriple=" + Config.triple().str(), "-stop-after=finalize-isel"},
      Declarations);
  std::string Name;
  return Printed.ok() && occurs(Printed->Output, Bare, Name) ? Name : "";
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
  return Run.Errors + "\n" + note::line(note::Ended, Ending);
}

Llc::Answer Llc::compile(const Program &P, const Diagnosis &Expected) const {
  const bool IsOurs = Path == llcPath();
  const std::string Text = IsOurs ? P.toText() : respell(P, Major);
  if (const std::string Name =
          IsOurs ? "" : findUnknownIntrinsic(Text, P.Config);
      !Name.empty())
    return {std::nullopt, "it does not know " + Name};

  const double Scale = budgetScale(P.module());
  // What is known not to end need not be waited for as long.
  const int Patience = !isEndless(Expected.Kind) ? Judge::Patience
                       : Evidence(Expected.Log).Ending == note::DagLoop ? 2
                                                                        : 4;
  const CompileOptions Base;
  // An llc that links every target maps about 210 MB before it reads anything.
  constexpr uint64_t Mapped = 220;
  const ProcessLimits Limits = {
      Base.CpuTime * Scale * Patience,
      Mapped +
          static_cast<uint64_t>(static_cast<double>(Base.Megabytes) *
                                std::sqrt(Scale)) +
          Text.size() / 10000};
  std::vector<std::string> Command = P.Config.arguments();
  Command.insert(Command.begin(), Path);
  absl::StatusOr<ProcessResult> Run = runProgram(Command, Text, Limits);
  if (!Run.ok() || Run->Interrupted)
    return {std::nullopt, Run.ok() ? "interrupted" : messageOf(Run.status())};

  static const RE2 UnknownName(
      R"(('[^']*' is not a recognized (?:feature|processor)))");
  static const RE2 Rejected(
      R"((?m)(<stdin>:\d+:\d+: error: .*|Unknown command line argument '.*?'|for the --?\S+ option: .*|)"
      R"(input module (?:cannot be verified|is broken)|unable to get target.*|invalid target.*|No available targets.*))");
  if (std::string Problem;
      occurs(Run->Errors, UnknownName, Problem) ||
      (!Run->succeeded() && occurs(Run->Errors, Rejected, Problem)))
    return {std::nullopt, Problem};
  Diagnosis Found = diagnose(logOf(*Run));
  if (Found.Kind == Verdict::Unsupported)
    return {std::nullopt, "it does not support the input: " + Found.Title};
  if (!Found.isFinding() && !Assertions && needsAssertions(Expected))
    return {std::nullopt, "it lacks the assertions that the failure needs"};
  return {std::move(Found), "", std::move(Run->Output)};
}

Llc::Answer Llc::retry(const Program &P, const Diagnosis &Expected,
                       Executor &Emulators) const {
  Answer Plain = compile(P, Expected);
  if (Expected.Kind != Verdict::Miscompile || !Plain.Found || Plain.fails())
    return Plain;
  auto Compile = [&](const Program &Harnessed) -> absl::StatusOr<std::string> {
    Answer Result = compile(Harnessed);
    if (!Result.Found || Result.fails())
      return failure(Result.Found ? Result.Found->Title : Result.Reason);
    return std::move(Result.Output);
  };
  Diagnosis Ran =
      diagnoseExecution(P, Emulators.execute(P, Compile, Executor::ManySets));
  if (!Ran.Declined.empty())
    return {std::nullopt, "its code cannot be judged: " + Ran.Declined};
  return {std::move(Ran)};
}

} // namespace lanefuzz
