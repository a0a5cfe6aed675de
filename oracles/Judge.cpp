#include "oracles/Judge.h"

#include "codegen/Notes.h"
#include "mutators/LoneOperation.h"
#include "mutators/TargetIntrinsics.h"
#include "oracles/Diagnose.h"
#include "oracles/Miscompile.h"
#include "oracles/Misuse.h"
#include "oracles/ResultNumber.h"
#include "support/Process.h"

#include "support/Status.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

Flags withStrictChecks(const Flags &Config) {
  static const Flags Strict =
      Flags::fromString("-verify-machineinstrs -filetype=obj");
  return Config.overriddenBy(Strict);
}

Flags untilSelection(const Flags &Config) {
  static const Flags Short = Flags::fromString(
      "-stop-after=finalize-isel -filetype=null -disable-verify");
  return Config.overriddenBy(Short);
}

Diagnosis Judge::compile(const Input &In, const CompileOptions &Options) {
  const absl::Time Began = absl::Now();
  const CompileResult Result = Child.compile(In, Options);
  if (Options.Signals.Dag || Options.Signals.Edges)
    Features.assign(Result.Features.begin(), Result.Features.end());
  Diagnosis Found = diagnose(Result.Log);
  Found.Interrupted = Result.Interrupted;
  Found.Took = absl::Now() - Began;
  return Found;
}

Diagnosis Judge::glance(const Input &In, Feedback Signals) {
  CompileOptions Options = Limits;
  Options.Signals = Signals;
  return compile(In, Options);
}

Diagnosis Judge::glanceAtVariant(const Input &In, const Diagnosis &Original,
                                 absl::Time Deadline) {
  CompileOptions Options = Limits;
  Options.Deadline =
      std::min(Deadline, absl::Now() + absl::Seconds(5) + 5 * Original.Took);
  return compile(In, Options);
}

Diagnosis Judge::execute(const Program &P, unsigned Sets) {
  auto Compile = [&](const Program &Harnessed) -> absl::StatusOr<std::string> {
    CompileOptions Options = Limits;
    Options.KeepOutput = true;
    CompileResult Result = Child.compile(Harnessed.toInput(), Options);
    if (!Result.Succeeded)
      return failure(diagnose(Result.Log).Title);
    return std::move(Result.Output);
  };
  Diagnosis Found = diagnoseExecution(P, Emulators.execute(P, Compile, Sets));
  Found.Interrupted = stopRequested();
  return Found;
}

absl::StatusOr<Program> Judge::read(const Input &In) {
  CompileOptions Options = Limits;
  Options.ReadOnly = true;
  const Diagnosis Read = compile(In, Options);
  if (Read.Interrupted)
    return failure("interrupted");
  if (Read.Kind != Verdict::Ok)
    return failure(Read.Title);
  return Program::parse(In);
}

/// GlobalISel checks less of an intrinsic's types, so a lone call is tried on
/// SelectionDAG, which a fallback would hand it to.
static Input onSelectionDag(const Program &Lone) {
  Input In = Lone.toInput();
  for (const char *Name : {"O", "global-isel", "global-isel-abort"})
    In.Config.erase(Name);
  return In;
}

bool Judge::compilesAlone(const Program &Lone) {
  if (!findMisuse(Lone).empty())
    return false;
  Input In = onSelectionDag(Lone);
  // A failure costs the passes that were kept, and the first are the cheaper.
  return all_of(std::array{untilSelection, withStrictChecks}, [&](auto With) {
    const Diagnosis Result = glance({With(In.Config), In.Ir});
    return Result.Kind == Verdict::Ok && !Result.Interrupted;
  });
}

std::string Judge::findUnusableIntrinsic(const Program &P,
                                         const Diagnosis &Failure) {
  const std::string Failing = Evidence(Failure.Log).Function;
  StringSet<> Tried;
  for (const Function &F : P.module()) {
    if (P.module().getFunction(Failing) && F.getName() != Failing)
      continue;
    for (const Instruction &I : instructions(F)) {
      if (!callsTargetIntrinsic(I))
        continue;
      const auto &Call = cast<CallBase>(I);
      const std::string Key = TargetIntrinsics::keyOf(P.Config, Call);
      if (FormerlyUsable.contains(Key) || !Tried.insert(Key).second)
        continue;
      auto Alone = [&](KeptConstants Kept) {
        const std::optional<Program> Lone = isolate(P, I, Kept);
        return Lone ? glance(onSelectionDag(*Lone)) : Diagnosis();
      };
      // Some intrinsics need a constant vector, so that a call on arguments
      // fails although this one is fine. But constants can also fold a bad call
      // away.
      const Diagnosis OnArguments = Alone(KeptConstants::Immediates);
      if (OnArguments.Kind != Verdict::Ok &&
          (OnArguments.Signature == Failure.Signature ||
           Alone(KeptConstants::All).Kind != Verdict::Ok))
        return ("a lone call of " + Call.getCalledFunction()->getName() +
                " fails too: these types, immediates or features do not suit "
                "it")
            .str();
    }
  }
  return "";
}

Diagnosis Judge::review(const Input &In, Diagnosis First) {
  if (!First.isFinding())
    return First;
  const absl::StatusOr<Program> Parsed = Program::parse(In);
  if (!Parsed.ok())
    return {Verdict::Invalid, "", messageOf(Parsed.status())};
  std::string Excuse = findMisuse(*Parsed);
  if (Excuse.empty())
    Excuse = findUnusableIntrinsic(*Parsed, First);
  if (!Excuse.empty())
    return {Verdict::Unsupported, "", Excuse, "", First.Log};

  const Evidence Facts(First.Log);
  if (Facts.metLimit()) {
    CompileOptions Generous = Limits;
    Generous.CpuTime *= Patience;
    Generous.Megabytes += Generous.Megabytes / 4;
    Generous.FreshProcess = true;
    First = compile(In, Generous);
  } else if (needsCombinerTrace(Facts)) {
    Input Traced = In;
    Traced.Config.set("debug-only", "dagcombine");
    if (Diagnosis Sharper = glance(Traced);
        Sharper.Kind == Verdict::ResultNumber) {
      Sharper.Log = std::move(First.Log);
      First = std::move(Sharper);
    }
  }
  // A lone call that was cut short would have looked fine.
  First.Interrupted |= stopRequested();
  return First;
}

} // namespace lanefuzz
