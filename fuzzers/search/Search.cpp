#include "fuzzers/search/Search.h"

#include "contract/CompiledC.h"
#include "fuzzers/search/ParentChain.h"
#include "fuzzers/search/sources/Sources.h"
#include "ir/FastMath.h"
#include "ir/Fingerprint.h"
#include "ir/MainOperations.h"
#include "support/Process.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

using Proof = Leads::Proof;

bool Workplace::isUntried(const Program &P, Depth How) {
  constexpr size_t MaxRemembered = 1500000;
  if (Tried.size() > MaxRemembered)
    Tried.clear();
  return Tried.insert(stableHash(fingerprintOf(P), How) >> 1).second;
}

Search::Search(const JobContext &Context, const Toolchain &Fast,
               const Toolchain &Clean, FailureHandler &Failures)
    : Place{Context, Fast, Clean,
            InputWriter(Context.Options.Configs, Fast, Context.Seed),
            FocusSearch(Context.Options.focus(), Context.State.Reached,
                        Context.State.Rare.Shelf, Context.Options.watches(),
                        Context.Options.WatchesTellAll)},
      Options(Context.Options), State(Context.State), Failures(Failures) {
  Place.Writer.Wanted = Options.Wanted;
  Mutator &Mutations = Place.Writer.Mutations;
  Mutations.Sources = {Options.Favoured, Options.Sketches, [this] {
                         Random &Rng = Place.Writer.Rng;
                         return storedInput(
                             State.Rare
                                 .pick(Options.Executes && Rng.percent(70)
                                           ? Proof::IsRight
                                           : Proof::Compiles,
                                       Rng)
                                 .value_or(Lead())
                                 .Bytes);
                       }};
  Mutations.IsAimed =
      !Options.Favoured.empty() || !Options.focus().Edges.empty();
  if (Options.Steer) {
    Mutations.Steer = &State.Steer;
    Mutations.Yields = &State.Yields;
  }
  for (const Share &Each : Options.Sources)
    Rows.push_back({Each, makeSource(Place, Each)});
  // What a number of runs covers must not depend on how busy the machine is.
  if (Options.Starts.empty() &&
      (Options.Time != absl::InfiniteDuration() || Options.Runs == UINT64_MAX))
    SharesFrom = {Context.Time, std::min(absl::Seconds(5), Options.Time / 4)};
}

Search::Row *Search::pickRow() {
  Row *Least = nullptr;
  for (Row &Each : Rows) {
    if (Each.Of->isExhausted())
      continue;
    if (Each.Source == SourceKind::Stored && !SharesFrom.hasPassed())
      return &Each;
    Least = !Least || Each.Had < Least->Had ? &Each : Least;
  }
  return Least;
}

void Search::credit(const Row &From, const Offer &Tried, uint64_t Yield::*What,
                    uint64_t Amount) {
  std::atomic_ref(State.SourceYields[static_cast<size_t>(From.Source)].*What) +=
      Amount;
  if (Tried.Kind)
    std::atomic_ref(State.Yields[Tried.Kind->index()].*What) += Amount;
}

Effort Search::effortFor(const Row &From) {
  Random &Rng = Place.Writer.Rng;
  Feedback Signals = Options.Signals;
  Signals.Edges |= !Options.focus().Edges.empty();
  Effort Wanted = {.Compiles = From.How == Depth::Everything
                                   ? Effort::Passes::Strict
                                   : Effort::Passes::None,
                   .RunsMain = false,
                   .Reviews = false,
                   .Options = {.Signals = Signals, .IsVerified = true}};
  if (!Options.Executes)
    return Wanted;
  // A few sets show most wrong code, and other programs will get other ones.
  constexpr unsigned SetsInTurn = 4;
  Wanted.Calls = From.How == Depth::Everything
                     ? CallPlan{CallPlan::FewSets}
                     : CallPlan{SetsInTurn, Rng.below(1U << 20)};
  // Edges cannot be told apart by function, so only a patch is worth them.
  Wanted.Calls->Compiles = {
      .Signals = {.Dag = Signals.Dag, .Edges = !Options.focus().Edges.empty()},
      .IsVerified = true,
      .VerifiesCode = Rng.percent(10)};
  return Wanted;
}

std::vector<Diagnosis> Search::judgeFirst(const Row &From,
                                          std::vector<Offer> &Batch) {
  Effort Wanted = effortFor(From);
  if (Wanted.Calls && Batch.front().NeedsLatePasses)
    Wanted.Calls->Compiles.VerifiesCode = true;
  // An llc of the user's gives no feedback, so what is only compiled goes to
  // the linked LLVM.
  if (From.How == Depth::Run ||
      (From.How == Depth::Everything && Place.Clean.isLinkedTheSubject()))
    return judge(
        Place.Clean.isLinkedTheSubject()
            ? Place.Clean.testing(Place.Fast.Tested)
            : Place.Clean,
        map_to_vector(Batch, [](const Offer &Each) { return &Each.P; }),
        Wanted);
  Wanted.Calls.reset();
  std::vector<Diagnosis> Results;
  for (Offer &Each : Batch) {
    // The passes after selection take half the time and hold few of the bugs.
    Each.NeedsLatePasses |=
        From.How == Depth::Everything ||
        !(Options.Signals.Dag || Options.Signals.Edges) ||
        Place.Writer.Rng.percent(Each.Kind ? Each.Kind->PercentLate : 5);
    Wanted.Compiles = Each.NeedsLatePasses ? Effort::Passes::AsGiven
                                           : Effort::Passes::UntilSelection;
    Results.push_back(judge(Place.Fast, Each.P, Wanted));
  }
  return Results;
}

void Search::countRun(const Row &From, const Offer &Tried,
                      const Diagnosis &Found) {
  if (!Found.WasRun || Found.Interrupted)
    return;
  if (const Unjudged *Declined = Found.declined()) {
    ++State.Declined[static_cast<size_t>(Declined->Why)];
    return;
  }
  ++State.Executed;
  credit(From, Tried, &Yield::Executed);
  State.countWatches(Found.Features, &CampaignState::Sightings::Executed);
  if (Place.Aimed.ranChangedLine())
    State.noteChangeExecuted(mainTypeOf(Tried.P));
}

void Search::handleFailure(const Row &From, Offer &Tried,
                           const Diagnosis &Found) {
  credit(From, Tried, &Yield::Failures);
  // A batch that fails to compile tells nothing of its programs.
  if (Options.WatchesTellAll && Found.Features.empty())
    Place.Aimed.observe(
        Place.Fast.Tested.compile(Tried.P.toInput(), {.Signals = {.Dag = true}})
            .Features,
        /*StoppedEarly=*/false);
  // Changed code may fail before any watch sees it.
  if (Place.Aimed.wasUnaffected() &&
      none_of(Options.Hosts, [&](StringRef Host) {
        return StringRef(Found.Log).contains(Host);
      })) {
    State.Unrelated += Found.isFinding();
    return;
  }
  const bool IsStored = From.Source == SourceKind::Stored;
  if (Tried.P.Origin.empty() && !IsStored)
    Tried.P.Origin = "lanefuzz's source " + nameOf(From.Source).str();
  const FailureHandler::Novelty News =
      Failures.handle(Tried.P, Found, IsStored);
  Tried.FoundNewBug = News == FailureHandler::Novelty::New;
  credit(From, Tried, &Yield::NewFindings, Tried.FoundNewBug);
  if (IsStored || !Options.Steer || News == FailureHandler::Novelty::Harmless)
    return;
  // The lone operation may meet another bug than the whole did.
  Effort Wanted = {.Compiles = Found.FailsWith ? Effort::Passes::Strict
                                               : Effort::Passes::AsGiven,
                   .Reviews = false};
  if (Found.outcome() == Outcome::Wrong)
    Wanted = {Effort::Passes::None,
              CallPlan{.Sets = CallPlan::FewSets,
                       .Bits = Found.Call.Bits,
                       .IsHasty = Found.Call.IsHasty},
              /*RunsMain=*/false, /*Reviews=*/false};
  State.Steer.noteFailure(Tried.P, [&](const Program &Lone) {
    const Diagnosis Alone =
        judge(Place.Clean.testing(Place.Fast.Tested), Lone, Wanted);
    if (Alone.outcome() == Outcome::FailsToCompile && !Options.Change)
      Failures.handleIfNew(Lone, Alone);
    return Alone.Kind != Verdict::Ok;
  });
}

/// \p P without the fast-math flags that leave its results open. Nothing if it
/// has none.
static std::optional<Program> withExactMath(const Program &P) {
  Program Exact = P.clone();
  bool HadFlags = false;
  for (Function &F : Exact.module())
    for (Instruction &I : instructions(F))
      HadFlags |= dropFastMathFlags(I);
  return HadFlags ? std::optional(std::move(Exact)) : std::nullopt;
}

static bool hasNewInstruction(ArrayRef<uint32_t> News) {
  return any_of(News,
                [](uint32_t Each) { return Each >= FirstInstructionFeature; });
}

/// For a program that has only been compiled, and deserves more.
void Search::lookAgain(const Row &From, Offer &Tried, ArrayRef<uint32_t> News,
                       Diagnosis &Found) {
  Effort Wanted = effortFor(From);
  const bool IsLinked = Place.Clean.isLinkedTheSubject();
  // A guess is a lone call on a machine that no emulator has.
  if (!isLoadable(Tried.P.Config) ||
      (Tried.Kind && Tried.Kind->Traits & MutationKind::IsGuess))
    Wanted.Calls.reset();
  // Most new coverage ends in instructions that the late passes have seen.
  if (hasNewInstruction(News) || Place.Writer.Rng.percent(20))
    Wanted.Compiles = Effort::Passes::Strict;
  else if (!IsLinked && Wanted.Compiles == Effort::Passes::None)
    Wanted.Compiles = Effort::Passes::AsGiven;
  const Toolchain With =
      IsLinked ? Place.Clean.testing(Place.Fast.Tested) : Place.Clean;
  Diagnosis Again = judge(With, Tried.P, Wanted);
  countRun(From, Tried, Again);
  if (std::optional<Program> Exact =
          Again.wasDeclinedFor(Cause::NothingSpecified) ? withExactMath(Tried.P)
                                                        : std::nullopt)
    if (const Diagnosis Sharper = judge(With, *Exact, Wanted);
        Sharper.isFinding()) {
      Offer Sharpened = {{std::move(*Exact), Tried.Kind}};
      handleFailure(From, Sharpened, Sharper);
    }
  State.Rewrites += count_if(State.Features.add(Again.Features), isRewrite);
  if (Again.WasRun && Again.passed() && !Again.declined())
    admitAsRight(Tried, IsLinked ? Again.Features : Found.Features);
  // No real program is like one that is always undefined, or like most of its
  // descendants.
  if (!Again.passed() || Again.wasDeclinedFor(Cause::AlwaysUndefined))
    Found = std::move(Again);
}

/// Returns whether it is the first to be right with some rewrite or
/// instruction.
bool Search::admitAsRight(Offer &Tried, ArrayRef<uint32_t> Features) {
  SmallVector<uint32_t, 128> Rewrites;
  copy_if(Features, std::back_inserter(Rewrites),
          [](uint32_t Each) { return Each >= FirstRewriteFeature; });
  State.Rare.note({[&] { return Tried.bytes(); }, Rewrites,
                   priceOf(Tried.P, Proof::IsRight), /*StoppedEarly=*/false},
                  Proof::IsRight);
  std::vector<uint32_t> News = State.FeaturesExecuted.add(Rewrites);
  if (News.empty())
    return false;
  // Up to so many instructions, most changes touch what a rewrite has matched.
  constexpr size_t Small = 6;
  const size_t Size = countInstructions(Tried.P.module()),
               Places = std::ranges::partition(News, isRewrite).begin() -
                        News.begin();
  State.RewritesExecuted += Places;
  if (const unsigned Turns = (Places ? 36 + std::min<size_t>(4 * Places, 28)
                              : Size < Small ? 12
                                             : 0) /
                             oddnessOf(Tried.P) / (isLone(Tried.P) ? 6 : 1);
      Turns > 2)
    State.Rare.promise(
        News[Place.Writer.Rng.below(std::max<size_t>(Places, 1))], Turns);
  return !all_of(News, isVariant);
}

bool Search::learnFrom(const Row &From, Offer &Tried, Diagnosis &Found) {
  const bool IsStored = From.Source == SourceKind::Stored,
             WasRun = Found.WasRun;
  const bool StoppedEarly =
      From.How == Depth::Selection && !Tried.NeedsLatePasses;
  ++State.Runs;
  credit(From, Tried, &Yield::Runs);
  State.countWatches(Found.Features, &CampaignState::Sightings::Built);
  Place.Aimed.observe(Found.Features, StoppedEarly);
  State.Changed.Built += Place.Aimed.ranChangedLine();
  countRun(From, Tried, Found);
  if (!IsStored) {
    ++State.Written;
    State.Instructions += countInstructions(Tried.P.module());
    State.Operations.add(Tried.P);
  }
  const std::vector<uint32_t> News = Found.passed()
                                         ? State.Features.add(Found.Features)
                                         : std::vector<uint32_t>();
  State.Rewrites += count_if(News, isRewrite);
  if (Found.passed() && !WasRun && !Place.Aimed.wasUnaffected() &&
      (!News.empty() || From.How == Depth::Everything ||
       (Place.Aimed.ranChangedLine() && Place.Writer.Rng.percent(20))))
    lookAgain(From, Tried, News, Found);
  // Few runs have the verifier, and a form of an instruction may be bad
  // wherever it appears.
  else if (From.How == Depth::Run && hasNewInstruction(News) &&
           !Tried.NeedsLatePasses)
    if (Diagnosis Checked =
            judge(Place.Fast, Tried.P,
                  {.Compiles = Effort::Passes::Strict, .Reviews = false});
        !Checked.passed())
      Found = std::move(Checked);
  // Its descendants would mostly meet the same bug.
  if (!Found.passed() && !Found.Interrupted)
    handleFailure(From, Tried, Found);
  if (!Found.passed() ||
      (!IsStored && Found.wasDeclinedFor(Cause::AlwaysUndefined)))
    return false;

  if (Options.Steer)
    State.Steer.notePass(Tried.P);
  const Sample Compiled = {[&] { return Tried.bytes(); }, Found.Features,
                           priceOf(Tried.P, Proof::Compiles), StoppedEarly};
  if (From.How != Depth::Run || !News.empty())
    State.Rare.note(Compiled, Proof::Compiles);
  Place.Aimed.keep(Tried.P, Compiled, Place.Writer.Rng);
  const bool IsFirstRight =
      WasRun && !Found.declined() && admitAsRight(Tried, Found.Features);
  // A run tries too many programs to keep each that differs in a type.
  if (From.How == Depth::Run ? !IsFirstRight : all_of(News, isVariant))
    return false;
  credit(From, Tried, &Yield::NewCoverage);
  for (const Row &Each : Rows)
    Each.Of->noteNew(Tried, Found.Features);
  if (!IsStored) {
    ++State.CorpusSize;
    Place.require(Place.Store.directory().addToCorpus(Tried.P.toInput()));
  }
  return true;
}

bool Search::step() {
  constexpr uint64_t MaxBatch = 96;
  // So many find even one target intrinsic.
  constexpr unsigned MaxEmptyTurns = 20000;
  Row *From = pickRow();
  const uint64_t Left =
      Options.Runs - std::min(Options.Runs, State.Started.load());
  if (!From || Left == 0 || stopRequested() || State.Failed ||
      Place.End.hasPassed())
    return false;
  const absl::Time Began = Place.Time.now() - Failures.timeSpent();
  std::vector<Offer> Batch;
  // A short run must have room for every source.
  From->Of->offer(Batch, std::min({Left, MaxBatch, Options.Runs / 16 + 1}));
  const bool HadOffers = !Batch.empty();
  if (Options.KeepsToC) {
    const auto Unlike =
        std::ranges::stable_partition(Batch, isLikeCompiledC, &Offer::P);
    for (Offer &Each : Unlike)
      From->Of->learn(Each, {}, /*IsNew=*/false);
    Batch.erase(Unlike.begin(), Unlike.end());
  }
  // Another job may have taken the last of the runs meanwhile.
  const uint64_t Before = State.Started.fetch_add(Batch.size());
  while (!Batch.empty() && Before + Batch.size() > Options.Runs)
    Batch.pop_back();
  EmptyTurns =
      !HadOffers && From->Source > SourceKind::Deeper ? EmptyTurns + 1 : 0;
  if (!Batch.empty()) {
    std::ranges::stable_partition(
        Batch, [First = Batch.front().P.Config](const Offer &Each) {
          return Each.P.Config == First;
        });
    Place.turnTo(Batch.front().bytes());
    std::vector<Diagnosis> Results = judgeFirst(*From, Batch);
    for (const auto &[Tried, Found] : zip(Batch, Results))
      From->Of->learn(Tried, Found, learnFrom(*From, Tried, Found));
  }
  const absl::Duration Took = Place.Time.now() - Failures.timeSpent() - Began;
  for (const Offer &Each : Batch)
    credit(*From, Each, &Yield::Nanoseconds,
           absl::ToInt64Nanoseconds(Took / Batch.size()));
  // A source with nothing to offer must not be asked again at once.
  if (From->Source != SourceKind::Stored || SharesFrom.hasPassed())
    From->Had +=
        absl::ToDoubleSeconds(std::max(
            Took, Batch.empty() ? absl::Milliseconds(2)
                                : absl::Microseconds(100) * Batch.size())) /
        From->Weight;
  return EmptyTurns < MaxEmptyTurns ||
         Place.require(failure("no input could be written with these "
                               "operations, types and flags"));
}

} // namespace lanefuzz
