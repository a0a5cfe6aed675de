#include "fuzzers/hunt/Hunter.h"

#include "execution/Hardware.h"
#include "fuzzers/parents/Parents.h"
#include "ir/OperationNames.h"
#include "ir/Subject.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

constexpr unsigned LeadTurns = 12;
/// Up to so many instructions, most changes touch what a rewrite has matched.
constexpr size_t Small = 6;

/// Those of `half` are mostly wrong by themselves, and few programs are strict.
static bool hasSpecialFloats(const Program &P) {
  bool Has = false;
  for (const Instruction &I : instructions(*firstBodyOf(P))) {
    Has |= isa<ConstrainedFPIntrinsic>(I);
    forEachType(I, [&](Type *Ty) { Has |= Ty->getScalarType()->isHalfTy(); });
  }
  return Has;
}

static uint64_t hashOf(StringRef Bytes) { return xxh3_64bits(Bytes) >> 1; }

/// The operations on integer vectors and the sizes of those, if there are two
/// or three and little else.
static std::optional<std::string> shortChainOf(const Program &P) {
  std::string Chain = backendOf(P.Config).Name.str();
  unsigned Length = 0;
  for (const Instruction &I : instructions(*firstBodyOf(P)))
    if (Type *Ty = I.getType();
        Ty->isVectorTy() && Ty->isIntOrIntVectorTy() && !isa<LoadInst>(I)) {
      Chain += displayNameOf(I) + utostr(lanesOf(Ty) * bitsOf(Ty));
      ++Length;
    }
  return (Length == 2 || Length == 3) && countInstructions(P.module()) <= Small
             ? std::optional(Chain)
             : std::nullopt;
}

bool Hunter::admit(const Program &P, StringRef Bytes,
                   ArrayRef<uint32_t> Features) {
  CampaignState::Hunt &Shared = Context.State.Hunted;
  std::array<std::vector<uint32_t>, 3> Telling;
  for (const uint32_t Each : Features)
    if (Each >= FirstRewriteFeature)
      Telling[sortOf(Each)].push_back(Each);
  const unsigned Oddness = !hasOrdinaryTypes(P)  ? 4
                           : hasSpecialFloats(P) ? 2
                                                 : 1;
  const size_t Size = countInstructions(P.module());
  // A lone operation has no shape to miss.
  const bool IsLone =
      Size <= 2 && !isa<ShuffleVectorInst>(firstBodyOf(P)->front().front());
  constexpr unsigned OfAnyCompile = 25;
  const uint32_t Price =
      (OfAnyCompile + costOf(P.module())) * Oddness * (IsLone ? 3 : 1) *
      (usesGlobalIsel(P.Config) || P.Config.get("O") == "0" ? 2 : 1);
  std::vector<uint32_t> News;
  for (const auto &[Part, Rare] : zip(Telling, Shared.Rare)) {
    Rare.note({Bytes, Part, Price}, Shared.Shelf);
    append_range(News, Shared.Features.add(Part));
  }
  const unsigned Rewrites = count_if(News, isRewrite);
  Shared.Rewrites += Rewrites;
  if (News.empty())
    return false;
  constexpr size_t MaxWaiting = 4000, MaxWatched = 500;
  for (const uint32_t Each : Telling[sortOf(FirstWatchFeature)])
    if (Each >= FirstWatchFeature && Watched[Each].size() < MaxWatched)
      Watched[Each].push_back(Bytes.str());
  const unsigned Turns = (Rewrites       ? 30 + std::min(4 * Rewrites, 30U)
                          : Size < Small ? 5
                                         : Size < 2 * Small) /
                         Oddness / (IsLone ? 6 : 1);
  if (Turns > 0 && Waiting.size() < MaxWaiting)
    Waiting.push_back(
        {Bytes.str(), Turns, News[Rng.below(std::max(Rewrites, 1U))]});
  // Combines undo each other when they meet what the first of them would have
  // folded, and few other near misses get that far.
  if (const std::optional<std::string> Chain = shortChainOf(P);
      Chain && Oddness == 1 && Chains.insert(hashOf(*Chain)).second)
    Waiting.push_back({Bytes.str(), LeadTurns / 3, {}, lateKinds()});
  return true;
}

bool Hunter::tryAndKeep(const Program &P, std::optional<uint32_t> Sought) {
  constexpr size_t MaxRemembered = 700000;
  if (Tried.size() > MaxRemembered)
    Tried.clear();
  const Input In = P.toInput();
  const std::string Bytes = In.encode();
  const std::optional<std::vector<uint32_t>> Features =
      Tried.insert(hashOf(Bytes)).second ? Try(P, Bytes) : std::nullopt;
  const bool HasIt = Sought && Features && is_contained(*Features, *Sought);
  if (Sought && !HasIt)
    Context.State.Hunted.Rare[sortOf(*Sought)].noteMiss(*Sought);
  if (Features && admit(P, Bytes, *Features)) {
    ++Context.State.CorpusSize;
    Context.require(Context.Store.directory().addToCorpus(In));
  }
  return HasIt;
}

void Hunter::tryTree() {
  if (const std::optional<Program> Tree =
          Writer.Mutations.generateTree(Writer.steadyConfig());
      Tree && isLoadable(Tree->Config) && Context.Options.Wanted.isMetBy(*Tree))
    tryAndKeep(*Tree);
}

std::optional<Program> Hunter::nextSeed() {
  if (const std::optional<Input> Test = Tests.next()) {
    absl::StatusOr<Program> P = Program::parse(*Test);
    if (!P.ok() || !P->verify().ok() || !findBreaches(*P).empty())
      return std::nullopt;
    return std::move(*P);
  }
  return Writer.generateOrdinary(Context.Options.Sketches);
}

/// For the watch that the fewest inputs have had.
Hunter::Centre Hunter::pickWatched() {
  const auto &[Feature, Programs] =
      *std::ranges::min_element(Watched, {}, [&](const auto &Each) {
        return Context.State.Watched[Each.first - FirstWatchFeature]
            .Built.load();
      });
  return {Rng.pick(Programs), LeadTurns, Feature};
}

std::optional<Hunter::Centre> Hunter::pickLead() {
  if (!Context.Options.Centres.empty() && Rng.percent(60))
    return Centre{Rng.pick(Context.Options.Centres).encode(), LeadTurns};
  CampaignState::Hunt &Shared = Context.State.Hunted;
  const std::optional<Lead> Rare =
      Shared.Rare[Rng.pick({0, 0, 0, 0, 1, 1, 2})].pick(Shared.Shelf, Rng);
  return Rare ? std::optional(Centre{Rare->Bytes, LeadTurns, Rare->Feature})
              : std::nullopt;
}

std::optional<Program> Hunter::changed(const Program &From,
                                       ArrayRef<MutationKind> Kinds) {
  const bool StaysOrdinary = hasOrdinaryTypes(From) && Rng.percent(95);
  constexpr unsigned MaxAttempts = 25;
  for (unsigned Attempt = 0; Attempt < MaxAttempts; ++Attempt) {
    const MutationKind &Kind = Rng.pickWeighted(Kinds);
    const std::optional<Centre> Lead =
        Kind.Apply == chain ? pickLead() : std::nullopt;
    const std::optional<Input> Donor =
        Lead ? storedInput(Lead->Bytes) : std::nullopt;
    std::optional<Program> Made =
        Writer.Mutations.apply(Kind, From, Donor ? &*Donor : nullptr);
    if (Made && (!StaysOrdinary || hasOrdinaryTypes(*Made)) &&
        isLoadable(Made->Config))
      return Made;
  }
  return std::nullopt;
}

std::optional<Program> Hunter::nearMissOf(const Program &From,
                                          ArrayRef<MutationKind> Kinds) {
  // The heaviest kinds have few results, and so make way for the others.
  std::optional<Program> Miss = changed(From, Kinds);
  for (unsigned Again = 0;
       Again < 4 && Miss && Tried.contains(hashOf(Miss->toInput().encode()));
       ++Again)
    Miss = changed(From, Kinds);
  // Some shapes are two changes away from any that is right.
  while (Miss && Rng.percent(18))
    if (std::optional<Program> Further = changed(*Miss, nearMissKinds()))
      Miss = std::move(Further);
  return Miss;
}

/// True if \p Miss is right, and keeps the feature of the centre.
bool Hunter::tryAround(const std::optional<Program> &Miss) {
  return Miss && Context.Options.Wanted.isMetBy(*Miss) &&
         tryAndKeep(*Miss, Current->Feature);
}

bool Hunter::turnToNextCentre(bool HasTests) {
  if (!Watched.empty() && Rng.percent(85)) {
    Current = pickWatched();
  } else if (!Waiting.empty() && Rng.percent(HasTests ? 95 : 60)) {
    std::swap(Rng.pick(Waiting), Waiting.back());
    Current = std::move(Waiting.back());
    Waiting.pop_back();
  } else {
    Current = pickLead();
  }
  const std::optional<Input> In =
      Current ? storedInput(Current->Bytes) : std::nullopt;
  absl::StatusOr<Program> Read = In ? Program::parse(*In) : failure("none");
  if (!Read.ok())
    return false;
  Parent = std::move(*Read);
  // Most of a large parent has nothing to do with the rewrite.
  const size_t Size = countInstructions(Parent->module());
  Shrinks = Current->Feature && Size > Small
                ? std::min<size_t>(Current->Turns / 3, (Size - Small + 2) / 3)
                : 0;
  return true;
}

void Hunter::step() {
  // They come in runs, so that a worker keeps its flags.
  constexpr unsigned TreesInRun = 40, StepsInRound = 130;
  if (Steps++ % StepsInRound >= StepsInRound - TreesInRun &&
      Context.Options.Centres.empty() && Context.Options.Sketches.empty())
    return tryTree();
  // Tests are the best seeds, so they get more of the time while they last.
  const bool HasTests =
      Context.State.TestsTaken <= Context.Options.Tests.size() &&
      !Context.Options.Tests.empty();
  const int64_t MissesPerSeed = !Context.Options.Sketches.empty() ? 1
                                : HasTests                        ? 2
                                                                  : 5;
  if (RespeltTurns > 0) {
    --RespeltTurns;
    ++SeedsOwed;
    tryAround(nearMissOf(*Respelt,
                         Rng.percent(70) ? unevenKinds() : nearMissKinds()));
    return;
  }
  if ((!Current || Current->Turns == 0) &&
      ((SeedsOwed > 0 && Context.Options.Centres.empty()) ||
       !turnToNextCentre(HasTests))) {
    Current.reset();
    SeedsOwed = std::max<int64_t>(SeedsOwed - MissesPerSeed, -MissesPerSeed);
    if (const std::optional<Program> Seed = nextSeed();
        Seed && Context.Options.Wanted.isMetBy(*Seed))
      tryAndKeep(*Seed);
    return;
  }
  --Current->Turns;
  ++SeedsOwed;
  if (Shrinks > 0) {
    --Shrinks;
    if (std::optional<Program> Smaller = changed(*Parent, shrinkingKinds());
        tryAround(Smaller))
      Parent = std::move(Smaller);
  } else if (Rng.percent(countInstructions(Parent->module()) < Small ? 14
                                                                     : 5)) {
    // It shows nothing new where LLVM sees through it, but has other
    // neighbours.
    Respelt = changed(*Parent, respellingKinds());
    RespeltTurns = tryAround(Respelt) ? LeadTurns / 3 : 0;
  } else {
    tryAround(nearMissOf(*Parent, Current->Kinds));
  }
}

} // namespace lanefuzz
