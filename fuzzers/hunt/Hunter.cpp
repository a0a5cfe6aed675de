#include "fuzzers/hunt/Hunter.h"

#include "execution/Hardware.h"
#include "fuzzers/parents/Parents.h"
#include "ir/Subject.h"
#include "mutators/near/NearMisses.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefuzz {

bool Hunter::admit(const Program &P, StringRef Bytes,
                   ArrayRef<uint32_t> Features) {
  CampaignState::Hunt &Shared = Context.State.Hunted;
  std::array<std::vector<uint32_t>, 3> Telling;
  for (const uint32_t Each : Features)
    if (Each >= FirstRewriteFeature)
      Telling[sortOf(Each)].push_back(Each);
  const bool IsOrdinary = hasOrdinaryTypes(P);
  // A lone operation has no shape to miss.
  const bool IsLone = countInstructions(P.module()) <= 2 &&
                      !isa<ShuffleVectorInst>(firstBodyOf(P)->front().front());
  const uint32_t Price = priceOf(P) * (IsOrdinary ? 1 : 4) * (IsLone ? 2 : 1);
  std::vector<uint32_t> News;
  for (const auto &[Part, Rare] : zip(Telling, Shared.Rare)) {
    Rare.note({Bytes, Part, Price}, Shared.Shelf);
    append_range(News, Shared.Features.add(Part));
  }
  const unsigned Rewrites = count_if(News, isRewrite);
  Shared.Rewrites += Rewrites;
  if (News.empty())
    return false;
  constexpr size_t MaxWaiting = 4000;
  const unsigned Turns = (Rewrites ? 30 + std::min(4 * Rewrites, 30U) : 4) /
                         (IsOrdinary ? 1 : 3) / (IsLone ? 3 : 1);
  if (Turns > 0 && Waiting.size() < MaxWaiting)
    Waiting.push_back(
        {Bytes.str(), Turns, News[Rng.below(std::max(Rewrites, 1U))]});
  return true;
}

bool Hunter::tryAndKeep(const Program &P, std::optional<uint32_t> Sought) {
  constexpr size_t MaxRemembered = 700000;
  if (Tried.size() > MaxRemembered)
    Tried.clear();
  const Input In = P.toInput();
  const std::string Bytes = In.encode();
  const std::optional<std::vector<uint32_t>> Features =
      Tried.insert(xxh3_64bits(Bytes) >> 1).second ? Try(P, Bytes)
                                                   : std::nullopt;
  const bool HasIt = Sought && Features && is_contained(*Features, *Sought);
  if (Sought && !HasIt)
    Context.State.Hunted.Rare[sortOf(*Sought)].noteMiss(*Sought);
  if (Features && admit(P, Bytes, *Features)) {
    ++Context.State.CorpusSize;
    Context.require(Context.Store.directory().addToCorpus(In));
  }
  return HasIt;
}

std::optional<Program> Hunter::nextSeed() {
  if (const std::optional<Input> Test = Tests.next()) {
    absl::StatusOr<Program> P = Program::parse(*Test);
    if (!P.ok() || !P->verify().ok() || !findBreaches(*P).empty())
      return std::nullopt;
    return std::move(*P);
  }
  if (!Lately || Rng.percent(4))
    Lately = Writer.Configs.pick(Rng);
  const SaveAndRestore Condition(
      Writer.Mutations.Accept,
      decltype(Writer.Mutations.Accept)(hasOrdinaryTypes));
  const SaveAndRestore Patience(Writer.Mutations.FirstAttempts, 20U);
  return Writer.Mutations.generateShape(*Lately);
}

std::optional<Hunter::Centre> Hunter::pickLead() {
  constexpr unsigned Turns = 12;
  if (!Context.Options.Centres.empty() && Rng.percent(60))
    return Centre{Rng.pick(Context.Options.Centres).encode(), Turns};
  CampaignState::Hunt &Shared = Context.State.Hunted;
  const std::optional<Lead> Rare =
      Shared.Rare[Rng.pick({0, 0, 0, 0, 1, 1, 2})].pick(Shared.Shelf, Rng);
  return Rare ? std::optional(Centre{Rare->Bytes, Turns, Rare->Feature})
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

std::optional<Program> Hunter::nearMissOf(const Program &From) {
  std::optional<Program> Miss =
      Rng.percent(18) ? changed(From, respellingKinds()) : std::nullopt;
  // Some shapes are two changes away from any that is right.
  for (unsigned Chance = Miss ? 65 : 100; Rng.percent(Chance); Chance = 25)
    if (std::optional<Program> Further =
            changed(Miss ? *Miss : From, nearMissKinds()))
      Miss = std::move(Further);
  return Miss;
}

bool Hunter::turnToNextCentre(bool HasTests) {
  if (!Waiting.empty() && Rng.percent(HasTests ? 95 : 60)) {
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
  constexpr size_t Small = 6;
  const size_t Size = countInstructions(Parent->module());
  Shrinks = Current->Feature && Size > Small
                ? std::min<size_t>(Current->Turns / 3, (Size - Small + 2) / 3)
                : 0;
  return true;
}

void Hunter::step() {
  // Tests are the best seeds, so they get more of the time while they last.
  const bool HasTests =
      Context.State.TestsTaken <= Context.Options.Tests.size() &&
      !Context.Options.Tests.empty();
  const int64_t MissesPerSeed = HasTests ? 2 : 5;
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
  const bool IsShrinking = Shrinks > 0;
  Shrinks -= IsShrinking;
  std::optional<Program> Miss =
      IsShrinking ? changed(*Parent, shrinkingKinds()) : nearMissOf(*Parent);
  if (Miss && Context.Options.Wanted.isMetBy(*Miss) &&
      tryAndKeep(*Miss, Current->Feature) && IsShrinking)
    Parent = std::move(Miss);
}

} // namespace lanefuzz
