#include "oracles/Judge.h"

#include "ir/MainOperations.h"
#include "ir/Mir.h"
#include "oracles/Evidence.h"
#include "oracles/Excuse.h"
#include "oracles/IntrinsicUse.h"
#include "oracles/MirJudge.h"
#include "oracles/ResultNumber.h"
#include "oracles/WholeProgram.h"
#include "support/Process.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

Diagnosis review(const Toolchain &Tools, const Input &In, Diagnosis First) {
  if (!First.isFinding())
    return First;
  if (isMir(In.Config))
    return reviewMir(Tools, In, std::move(First));
  const absl::StatusOr<Program> Parsed = Program::parse(In);
  if (!Parsed.ok())
    return {Verdict::Invalid, "", messageOf(Parsed.status())};
  First = excuseIfMisuse(Tools, *Parsed, std::move(First));
  if (!First.isFinding())
    return First;

  const Evidence Facts(First.Log);
  if (Facts.metLimit()) {
    First = compileOnce(Tools, In,
                        {.FreshProcess = true, .Patience = FullPatience});
  } else if (needsCombinerTrace(Facts)) {
    Input Traced = In;
    Traced.Config.set("debug-only", "dagcombine");
    if (Diagnosis Sharper = compileOnce(Tools, Traced);
        Sharper.Kind == Verdict::ResultNumber) {
      Sharper.Log = std::move(First.Log);
      First = std::move(Sharper);
    }
  }
  // A lone call that was cut short would have looked fine.
  First.Interrupted |= stopRequested();
  return First;
}

static Diagnosis compileWith(const Toolchain &Tools, Input In,
                             const Flags &Config, const Effort &Wanted,
                             const CompileOptions &Options) {
  const bool IsOwn = Config == In.Config;
  In.Config = Config;
  Diagnosis Found = compileOnce(Tools, In, Options);
  if (Wanted.Reviews && Found.isFinding())
    Found = review(Tools, In, std::move(Found));
  if (!IsOwn && !Found.passed())
    Found.FailsWith = Config;
  return Found;
}

static Diagnosis compile(const Toolchain &Tools, const Program &P,
                         const Effort &Wanted) {
  using enum Effort::Passes;
  if (Wanted.Compiles == None)
    return {};
  const Input In = Wanted.Original ? *Wanted.Original : P.toInput();
  Diagnosis Found =
      compileWith(Tools, In,
                  Wanted.Compiles == UntilSelection ? untilSelection(In.Config)
                  : Wanted.Compiles == Strict ? withStrictChecks(In.Config)
                                              : In.Config,
                  Wanted, Wanted.Options);
  // The later passes would not have been reached.
  if (Wanted.Compiles == UntilSelection)
    Found.FailsWith.reset();
  if (Wanted.Compiles == AsGivenAndStrict && Found.passed() &&
      withStrictChecks(In.Config) != In.Config)
    if (Diagnosis Checked =
            compileWith(Tools, In, withStrictChecks(In.Config), Wanted, {});
        Checked.isFinding() || Checked.Interrupted) {
      if (Checked.FailsWith)
        Checked.FailsWith = withStrictChecks(P.Config);
      return Checked;
    }
  return Found;
}

static Diagnosis miscompile(const Program &P, Mismatch Wrong) {
  const std::string What = nameOperations(P, nullptr);
  // A reduction must not slip from a wrong result to the lesser fault.
  const std::string Start = Wrong.Kind == Symptom::WrongExceptions
                                ? "miscompile: exceptions of "
                                : "miscompile: ";
  Diagnosis Found = {.Kind = Verdict::Miscompile,
                     .Signature = Start + What,
                     .Title = nameOf(Wrong.Kind).str() + " " + What,
                     .Log = std::move(Wrong.Details),
                     .SignatureStart = Start,
                     .Function = std::move(Wrong.Function),
                     .WasRun = true,
                     .Demo = std::move(Wrong.Demo),
                     .Call = {.Bits = Wrong.Bits,
                              .Set = Wrong.Set,
                              .IsHasty = Wrong.Kind == Symptom::EndlessLoop}};
  // Any program may need the code that emits it, so it is the instruction that
  // names the bug.
  if (!Wrong.Unavailable.empty()) {
    Found.Signature = formatv("miscompile: {0} without its feature on {1}",
                              Wrong.Unavailable, backendOf(P.Config).Name);
    Found.Title =
        "The instruction " + Wrong.Unavailable + " is used without its feature";
    Found.SignatureStart.clear();
    Found.LacksFeature = true;
  }
  return Found;
}

static Diagnosis conclude(const Toolchain &Tools, const Program &P,
                          Execution Ran, const Effort &Wanted) {
  if (Ran.Wrong)
    return excuseIfMisuse(Tools, P, miscompile(P, std::move(*Ran.Wrong)));
  Diagnosis Found = {.WasRun = true, .Skipped = std::move(Ran.Skipped)};
  const CallPlan &Calls = *Wanted.Calls;
  if (Wanted.Compiles < Effort::Passes::Strict && !Calls.Set &&
      any_of(
          Found.Skipped,
          [](const Unjudged &Each) {
            return Each.Why == Cause::DoesNotCompile;
          })) {
    // The fewer flags a failure needs, the more people it hits.
    Effort Further = Wanted;
    Further.Compiles = Effort::Passes::AsGivenAndStrict;
    if (Diagnosis Failed = compile(Tools, P, Further); !Failed.passed())
      return Failed;
  }
  if (Wanted.Compiles == Effort::Passes::None && Calls.Turn &&
      !Ran.WasCompiled) {
    Effort Further = Wanted;
    Further.Compiles = Effort::Passes::Strict;
    Diagnosis Compiled = compile(Tools, P, Further);
    if (!Compiled.passed())
      return Compiled;
    Found.Features = std::move(Compiled.Features);
  }
  // A breach of the contract may be why it means nothing.
  if (Found.wasDeclinedFor(Cause::AlwaysUndefined) && !Calls.Turn &&
      !isFromClang(P))
    if (const std::vector<Breach> Broken = findBreaches(P); !Broken.empty())
      return {.Kind = Verdict::Unsupported,
              .Title = Broken.front().Detail,
              .Excuse = Broken.front().Broken};
  if (Wanted.RunsMain && !Calls.Set && !Calls.Turn && hasMain(P))
    judgeProgram(Tools, P, Found);
  return Found;
}

std::vector<Diagnosis> judge(const Toolchain &Tools,
                             ArrayRef<const Program *> Programs,
                             const Effort &Wanted) {
  std::vector<Diagnosis> Results;
  std::vector<const Program *> Compiled;
  std::vector<size_t> Places;
  for (const auto &[Index, P] : enumerate(Programs))
    if (Results.emplace_back(compile(Tools, *P, Wanted)).passed() &&
        Wanted.Calls) {
      if (isMir(P->Config)) {
        Results.back() = executeMir(Tools, *P, {.Sets = Tools.ArgumentSets});
        continue;
      }
      Compiled.push_back(P);
      Places.push_back(Index);
    }
  if (Compiled.empty())
    return Results;
  CallPlan Calls = *Wanted.Calls;
  Calls.Sets = Calls.Sets ? Calls.Sets : Tools.ArgumentSets;
  std::vector<Execution> Runs =
      Tools.Emulators.execute(Compiled, Tools.Tested, Calls);
  for (const auto &[Place, Ran] : zip(Places, Runs)) {
    Diagnosis &Found = Results[Place];
    std::vector<uint32_t> Features =
        std::move(Found.Features.empty() ? Ran.Features : Found.Features);
    Found = conclude(Tools, *Programs[Place], std::move(Ran), Wanted);
    // Wrong code has been seen, whatever came after.
    Found.Interrupted |= stopRequested() && !Found.isFinding();
    if (Found.Features.empty())
      Found.Features = std::move(Features);
  }
  return Results;
}

} // namespace lanefuzz
