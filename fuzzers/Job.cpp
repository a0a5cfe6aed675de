#include "fuzzers/Job.h"

#include "contract/Attested.h"
#include "fuzzers/ExecutedMutants.h"
#include "fuzzers/IntrinsicCache.h"
#include "ir/Subject.h"
#include "oracles/Miscompile.h"
#include "support/Process.h"

using namespace llvm;

namespace lanefuzz {

static Toolchain remembering(Toolchain Tools,
                             std::shared_ptr<const StringSet<>> Usable) {
  Tools.FormerlyUsable = std::move(Usable);
  return Tools;
}

Job::Job(const JobContext &Context, const Toolchain &Fast,
         const Toolchain &Clean)
    : JobContext(Context), Fast(Fast), Writer(Options.Configs, Fast, Seed),
      FormerlyUsable(std::make_shared<StringSet<>>(
          loadIntrinsics(Store.directory(), Writer.Intrinsics))),
      Clean(remembering(Clean, FormerlyUsable)),
      Findings(Context, Fast, this->Clean), Stored(Context, Fast),
      Vectorizers(Context, this->Clean.testing(Fast.Tested),
                  this->Clean.linked()) {
  Writer.Wanted = Options.Wanted;
  Writer.Mutations.Favoured = Options.Favoured;
  Writer.Mutations.IsAimed =
      !Options.Favoured.empty() || !Options.focus().Edges.empty();
  Writer.Intrinsics.OnUnusable = [this](const Program &Lone, StringRef Key) {
    if (isBrokenByPatch(Lone))
      FormerlyUsable->insert(Key);
    if (FormerlyUsable->contains(Key) ||
        any_of(instructions(*firstBodyOf(Lone)), [&](const Instruction &I) {
          return callsTargetIntrinsic(I) &&
                 isAttested(cast<CallBase>(I), Lone.Config);
        })) {
      const Input Strict = {withStrictChecks(Lone.Config), Lone.toInput().Ir};
      if (const Diagnosis Found = compileOnce(this->Fast, Strict);
          Found.isFinding())
        Findings.handle(Strict, Lone, Found, /*IsStored=*/true);
    }
  };
  if (Options.Steer) {
    Writer.Mutations.Steer = &State.Steer;
    Writer.Mutations.Yields = &State.Yields;
  }
}

bool Job::doChores() {
  const bool IsOver = stopRequested() || State.Failed || End.hasPassed() ||
                      State.Started++ >= Options.Runs;
  Findings.catchUp(IsOver);
  if (IsOver || NextExchange.hasPassed()) {
    require(exchangeIntrinsics(Store.directory(), Writer.Intrinsics, Time));
    NextExchange = {Time, absl::Minutes(1)};
  }
  if (IsOver) {
    State.CodegenMilliseconds += absl::ToInt64Milliseconds(
        Fast.Tested.codegenTime() + Clean.Linked.codegenTime());
    State.TriageMilliseconds += absl::ToInt64Milliseconds(Findings.timeSpent());
  }
  return !IsOver;
}

bool Job::write(StringRef Donor) {
  Mutant = std::exchange(Sibling, std::nullopt);
  if (Mutant && Options.Wanted.isMetBy(Mutant->P))
    return true;
  Mutant.reset();
  // So many tries find even one target intrinsic.
  constexpr unsigned MaxTries = 3000;
  for (unsigned Try = 0; Try < MaxTries; ++Try) {
    IsVectorized = Writer.Rng.percent(Options.VectorizerShare);
    if (!IsVectorized)
      Mutant = Ancestry.staysNear() ? Writer.vary(Ancestry.pick(), Donor)
                                    : Writer.mutate(Ancestry.pick(), Donor);
    else if (std::optional<Program> Made =
                 Vectorizers.next(Writer.Configs.pick(Writer.Rng), Writer.Rng))
      Mutant = {std::move(*Made), generationKind()};
    if (Mutant && Options.Wanted.isMetBy(Mutant->P))
      return true;
    Mutant.reset();
    if (stopRequested() || End.hasPassed())
      return false;
  }
  return require(failure(
      "no input could be written with these operations, types and flags"));
}

std::optional<std::string> Job::next(StringRef Parent, StringRef Donor) {
  if (!doChores())
    return std::nullopt;
  if (Parent != Current) {
    Ancestry.startLine(Parent);
    PickedSize = Ancestry.isLibFuzzersPick() ? Parent.size() : 0;
  }
  Mutant.reset();
  IsVectorized = false;
  if (std::optional<Replay::Item> Old = Stored.next()) {
    Current = Old->In.encode();
    CurrentPath = std::move(Old->Path);
  } else {
    if (!write(!Donor.empty() && Writer.Rng.percent(60) ? Ancestry.pickDonor()
                                                        : Donor.str())) {
      doChores();
      return std::nullopt;
    }
    Current = Mutant->P.toInput().encode();
  }
  turnTo(Current);
  return Current;
}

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
      !Ancestry.needsLatePasses() &&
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

/// Most new coverage ends in instructions that the late passes have seen.
bool Job::deservesLatePasses(ArrayRef<uint32_t> News) {
  // A late pass that is changed gets its turns through needsLatePasses().
  if (Ancestry.Aimed.wasUnaffected())
    return false;
  return !Options.Shortcuts ||
         any_of(
             News,
             [](uint32_t Each) { return Each >= FirstInstructionFeature; }) ||
         ((!News.empty() || Ancestry.Aimed.ranChangedLine()) &&
          Writer.Rng.percent(20));
}

bool Job::passesOnLlc(const Program &P) {
  Program Checked = P.clone();
  if (Writer.Rng.percent(20))
    Checked.Config = withStrictChecks(P.Config);
  Diagnosis Found = judge(Clean, Checked.toInput());
  if (!Found.isFinding() || Found.Interrupted)
    return Found.passed();
  yield().NewFindings +=
      Findings.handleSubjectFailure({std::move(Checked), std::move(Found)}) ==
      JobTriage::Outcome::New;
  return false;
}

/// What is new has the first claim on the time.
bool Job::hasTimeToExecute(bool IsNew) const {
  return Executing <
         (Time.now() - Start) * Options.ExecutionShare * (IsNew ? 1 : 0.9);
}

bool Job::behaves(const Program &P) {
  const absl::Time Began = Time.now();
  Diagnosis Found = judgeExecution(
      Clean.isLinkedTheSubject() ? Clean.testing(Fast.Tested) : Clean, P,
      {Executor::FewSets});
  if (!Found.passed() && Clean.isLinkedTheSubject())
    Found = judgeExecution(Clean, P, {Executor::FewSets});
  if (IsVectorized && Found.passed() && Found.Declined.empty() &&
      Clean.isLinkedTheSubject())
    Vectorizers.checkOptimizer();
  State.Vectorized +=
      IsVectorized && Found.Declined.empty() && !Found.Interrupted;
  if (Mutant)
    Executing += Time.now() - Began;
  if (Found.Interrupted)
    return false;
  if (Mutant && Found.Declined == NothingSpecified)
    if (const std::optional<Program> Exact = withExactMath(P))
      return behaves(*Exact);
  if (Found.Declined.empty())
    ++State.Executed;
  else
    Send(JobEvent::Declined, StringRef(Found.Declined).split(':').first);
  // No real program is like this one, or like most of its descendants.
  if (Found.passed())
    return !Mutant || Found.Declined != AlwaysUndefined;
  yield().NewFindings +=
      Findings.handleSubjectFailure({P.clone(), std::move(Found)}, !Mutant) ==
      JobTriage::Outcome::New;
  return false;
}

/// libFuzzer weighs its whole corpus at every addition, so it gets ever fewer.
/// The leads hold the others.
ArrayRef<uint32_t> Job::offerToLibFuzzer() {
  constexpr unsigned TakenWhole = 1500;
  if (Features.empty() || Writer.Rng.below(Offered + 1) >= TakenWhole)
    return {};
  ++Offered;
  return Features;
}

ArrayRef<uint32_t> Job::test(StringRef Bytes) {
  // libFuzzer tries a few inputs of its own first.
  const absl::StatusOr<Input> In = Input::decode(Bytes);
  if (Bytes != Current || !In.ok())
    return {};
  Diagnosis First =
      compile(*In, Mutant ? &Mutant->P : nullptr, Options.Signals);
  ++State.Runs;
  ++yield().Runs;
  if (Mutant) {
    State.Instructions += countInstructions(Mutant->P.module());
    State.Operations.add(Mutant->P);
  }
  if (!First.passed()) {
    Ancestry.noteMiss();
    return {};
  }

  // libFuzzer is slow to weigh a feature. It needs the old ones only to see
  // whether a smaller input can stand in for its parent.
  Features = OwnFeatures->add(First.Features);
  const std::vector<uint32_t> News = State.Features.add(Features);
  const bool IsNew = !News.empty();
  if (Features.empty() && Bytes.size() < PickedSize)
    Features = First.Features;

  // Its descendants would mostly meet the same bug.
  auto IsSound = [&](const Program &P, bool IsWorthLlc, bool Executes) {
    return Ancestry.Aimed.wasUnaffected() ||
           ((Clean.isLinkedTheSubject() || !IsWorthLlc || passesOnLlc(P)) &&
            (!Executes || behaves(P)));
  };
  if (!Mutant) {
    // A stored input used to be right, so it gets every check.
    if (!Clean.isLinkedTheSubject() || Options.ExecutionShare > 0)
      if (const absl::StatusOr<Program> P = Program::parse(*In);
          P.ok() && !IsSound(*P, true, Options.ExecutionShare > 0))
        return {};
    Ancestry.addStored(First.Features, Bytes);
    return offerToLibFuzzer();
  }
  if (!IsSound(Mutant->P, IsNew,
               isWorthExecuting(*Mutant) &&
                   (hasTimeToExecute(IsNew) ||
                    (IsVectorized && Options.ExecutionShare > 0))))
    return {};

  if (Options.Steer)
    State.Steer.notePass(Mutant->P);
  if (IsNew) {
    ++yield().NewCoverage;
    ++State.CorpusSize;
    require(Store.directory().addToCorpus(*In));
    // What is new to one configuration is often new to others.
    if (!Ancestry.Aimed.wasUnaffected() && Writer.Rng.percent(35))
      Sibling = Writer.Mutations.reconfigure(Mutant->P);
  }
  const std::optional<Program> ForLatePasses =
      deservesLatePasses(News) ? std::optional(Mutant->P.clone())
                               : std::nullopt;
  const Sample Compiled = {Bytes, First.Features, priceOf(Mutant->P),
                           StoppedEarly};
  Ancestry.addMutant(Compiled, std::move(Mutant->P), IsNew);
  if (ForLatePasses)
    compile({withStrictChecks(In->Config), In->Ir, In->Origin}, &*ForLatePasses,
            {});
  return offerToLibFuzzer();
}

} // namespace lanefuzz
