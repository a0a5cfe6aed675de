// What a job keeps of the inputs that pass.

#include "fuzzers/Job.h"

#include "fuzzers/ExecutedMutants.h"

using namespace llvm;

namespace lanefuzz {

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

std::vector<uint32_t> Job::noteFeatures(ArrayRef<uint32_t> Seen) {
  std::vector<uint32_t> News = State.Features.add(Seen);
  State.Rewrites += count_if(News, isRewrite);
  return News;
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
  State.countWatches(First.Features, &CampaignState::Sightings::Built);
  if (Mutant) {
    ++State.Written;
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
  const std::vector<uint32_t> News = noteFeatures(Features);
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
                   (((IsNew || !Options.hunts()) && hasTimeToExecute(IsNew)) ||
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
