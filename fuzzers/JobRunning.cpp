// How a job compiles and executes an input, and hands on a failure.

#include "fuzzers/Job.h"

#include "fuzzers/ExecutedMutants.h"
#include "ir/Subject.h"
#include "oracles/Miscompile.h"

using namespace llvm;

namespace lanefuzz {

Diagnosis Job::compileFast(const Input &In, Feedback Signals, bool StopsEarly) {
  Signals.Edges |= !Options.focus().Edges.empty();
  StoppedEarly = StopsEarly;
  // Only mutants stop early, and the mutator has verified those.
  Diagnosis Found = compileOnce(
      Fast, StopsEarly ? Input{untilSelection(In.Config), In.Ir} : In,
      {.Signals = Signals, .IsVerified = StopsEarly});
  Ancestry.Aimed.observe(Found.Features, StopsEarly);
  return Found;
}

/// For a call of a target intrinsic that does not compile alone.
bool Job::isBrokenByPatch(const Program &Lone) const {
  return Options.Change && Options.Triaging.Baseline &&
         any_of(Lone.module(),
                [&](const Function &F) {
                  return F.isTargetIntrinsic() &&
                         is_contained(
                             Options.Favoured,
                             Intrinsic::getBaseName(F.getIntrinsicID()));
                }) &&
         compilesAlone(Clean.testing(*Options.Triaging.Baseline), Lone);
}

Diagnosis Job::compile(const Input &In, const Program *Parsed,
                       Feedback Signals) {
  // The passes after selection take half the time and hold few of the bugs. See
  // deservesLatePasses() for who goes through them afterwards.
  const bool StopsEarly =
      Options.Shortcuts && Parsed && (Signals.Dag || Signals.Edges) &&
      !Ancestry.needsLatePasses() && Mutant &&
      !Writer.Rng.percent(mutationKinds()[Mutant->Kind].PercentLate);
  Diagnosis First = compileFast(In, Signals, StopsEarly);
  if (First.Kind == Verdict::Ok)
    return First;
  if (!Parsed && First.Kind == Verdict::Invalid) {
    Send(JobEvent::Unreadable, CurrentPath + ": " + First.Title);
    return First;
  }

  State.Unrelated += First.isFinding() && Ancestry.Aimed.wasUnaffected();
  const absl::StatusOr<Program> Old = Parsed ? failure("") : Program::parse(In);
  const JobTriage::Outcome Outcome =
      Ancestry.Aimed.wasUnaffected() || !(Parsed || Old.ok())
          ? JobTriage::Outcome::NoBug
          : Findings.handle(In, Parsed ? *Parsed : *Old, First, !Parsed);
  yield().NewFindings += Outcome == JobTriage::Outcome::New;
  ++yield().Failures;
  if (Parsed && Options.Steer && Outcome != JobTriage::Outcome::Harmless) {
    // The lone operation may meet another bug than the whole did.
    State.Steer.noteFailure(*Parsed, [&](const Program &Lone) {
      Input Alone = Lone.toInput();
      Alone.Config = In.Config;
      const Diagnosis Found = compileFast(Alone, {}, /*StopsEarly=*/false);
      if (Found.isFinding() && !Ancestry.Aimed.wasUnaffected())
        Findings.handleIfNew(Alone, Lone, Found);
      return Found.Kind != Verdict::Ok;
    });
  }
  return First;
}

bool Job::passesOnLlc(const Program &P) {
  Program Checked = P.clone();
  if (Writer.Rng.percent(20))
    Checked.Config = withStrictChecks(P.Config);
  Diagnosis Found = judge(Clean, Checked.toInput());
  if (!Found.isFinding() || Found.Interrupted)
    return Found.passed();
  yield().NewFindings += Findings.handleSubjectFailure(
                             {std::move(Checked), std::move(Found)},
                             /*IsStored=*/!Mutant) == JobTriage::Outcome::New;
  return false;
}

/// What is new has the first claim on the time.
bool Job::hasTimeToExecute(bool IsNew) const {
  return Executing < (Time.now() - Start - Findings.timeSpent()) *
                         Options.ExecutionShare * (IsNew ? 1.1 : 1);
}

Diagnosis Job::execute(const Program &P, bool IsStored) {
  // A few sets show most wrong code, and other programs will get other ones.
  constexpr unsigned SetsInTurn = 4;
  Effort Wanted = {.Sets = IsStored ? Executor::FewSets : SetsInTurn};
  if (!IsStored && Options.Shortcuts)
    Wanted.Turn = Writer.Rng.below(1U << 20);
  Wanted.Compiles.Signals = {.Dag = Options.Signals.Dag};
  Diagnosis Found = judgeExecution(
      Clean.isLinkedTheSubject() ? Clean.testing(Fast.Tested) : Clean, P,
      Wanted);
  if (Found.Interrupted)
    return Found;
  if (Found.Declined.empty()) {
    ++State.Executed;
    State.countWatches(Found.Features, &CampaignState::Sightings::Executed);
  } else {
    Send(JobEvent::Declined, StringRef(Found.Declined).split(':').first);
  }
  if (!Found.passed())
    yield().NewFindings +=
        Findings.handleWrongCode(P, Found, Wanted, IsStored) ==
        JobTriage::Outcome::New;
  return Found;
}

std::optional<std::vector<uint32_t>> Job::tryForHunter(const Program &P,
                                                       StringRef Bytes) {
  if (!firstBodyOf(P) || countInstructions(P.module()) < 2)
    return std::nullopt;
  turnTo(Bytes);
  ++HuntedRuns;
  State.Operations.add(P);
  ++State.Runs;
  ++State.Written;
  State.Instructions += countInstructions(P.module());
  Diagnosis Found = execute(P, /*IsStored=*/false);
  State.countWatches(Found.Features, &CampaignState::Sightings::Built);
  if (StringRef(Found.Declined).starts_with(DoesNotCompile))
    compile(P.toInput(), &P, {});
  if (!Found.passed() || !Found.Declined.empty())
    return std::nullopt;
  noteFeatures(OwnFeatures->add(Found.Features));
  return std::move(Found.Features);
}

bool Job::behaves(const Program &P) {
  const absl::Time Began = Time.now();
  const absl::Duration Triaged = Findings.timeSpent();
  const Diagnosis Found = execute(P, /*IsStored=*/!Mutant);
  const bool Ran = Found.passed() && Found.Declined.empty();
  if (IsVectorized && Ran && Clean.isLinkedTheSubject())
    Vectorizers.checkOptimizer();
  State.Vectorized +=
      IsVectorized && Found.Declined.empty() && !Found.Interrupted;
  if (Ran) {
    noteFeatures(Found.Features);
    Hunt.admit(P, P.toInput().encode(), Found.Features);
  }
  if (Mutant)
    Executing += Time.now() - Began - (Findings.timeSpent() - Triaged);
  if (Mutant && Found.Declined == NothingSpecified)
    if (const std::optional<Program> Exact = withExactMath(P))
      return behaves(*Exact);
  // No real program is like this one, or like most of its descendants.
  return Found.passed() && (!Mutant || Found.Declined != AlwaysUndefined);
}

} // namespace lanefuzz
