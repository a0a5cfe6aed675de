#include "fuzzers/Job.h"

#include "contract/Attested.h"
#include "fuzzers/IntrinsicCache.h"
#include "ir/Subject.h"
#include "support/Process.h"

#include <malloc.h>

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
    // Otherwise the heap stays as large as the largest blame has made it.
    malloc_trim(0);
  }
  if (IsOver) {
    State.CodegenMilliseconds += absl::ToInt64Milliseconds(
        Fast.Tested.codegenTime() + Clean.Linked.codegenTime());
    State.TriageMilliseconds += absl::ToInt64Milliseconds(Findings.timeSpent());
  }
  return !IsOver;
}

bool Job::hunt() {
  // Turns of some length let a worker keep its flags.
  constexpr unsigned MaxSteps = 40;
  // Stored inputs have the first turns, and give the hunt its leads.
  if (!Options.hunts() || !Mutant || !hasTimeToExecute(/*IsNew=*/false))
    return true;
  Mutant.reset();
  IsVectorized = false;
  for (unsigned Step = 0; Step < MaxSteps; ++Step) {
    if (!doChores())
      return false;
    const absl::Time Began = Time.now();
    const absl::Duration Triaged = Findings.timeSpent();
    const uint64_t Before = HuntedRuns;
    Hunt.step();
    State.Started -= HuntedRuns == Before;
    Executing += Time.now() - Began - (Findings.timeSpent() - Triaged);
  }
  return true;
}

bool Job::write(StringRef Donor) {
  Mutant = std::exchange(Sibling, std::nullopt);
  if (Mutant && Options.Wanted.isMetBy(Mutant->P))
    return true;
  Mutant.reset();
  // So many tries find even one target intrinsic.
  constexpr unsigned MaxTries = 3000;
  // Mutants drift toward odd types. A hunt makes up for that by itself.
  const unsigned PercentOrdinary =
      Options.hunts() || Writer.Mutations.IsAimed || !Options.Centres.empty()
          ? 0
          : 25;
  for (unsigned Try = 0; Try < MaxTries; ++Try) {
    IsVectorized = Writer.Rng.percent(Options.VectorizerShare);
    std::optional<Program> Fresh;
    if (IsVectorized)
      Fresh = Vectorizers.next(Writer.Configs.pick(Writer.Rng), Writer.Rng);
    else if (Writer.Rng.percent(PercentOrdinary))
      Fresh = Writer.generateOrdinary();
    else
      Mutant = Ancestry.staysNear() ? Writer.vary(Ancestry.pick(), Donor)
                                    : Writer.mutate(Ancestry.pick(), Donor);
    if (Fresh)
      Mutant = {std::move(*Fresh), generationKind()};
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
  if (!hunt() || !doChores())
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

} // namespace lanefuzz
