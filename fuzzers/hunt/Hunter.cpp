#include "fuzzers/hunt/Hunter.h"

#include "execution/Hardware.h"
#include "fuzzers/parents/Parents.h"
#include "ir/Subject.h"
#include "mutators/near/NearMisses.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefuzz {

bool Hunter::admit(const Program &P, ArrayRef<uint32_t> Features) {
  CampaignState::Hunt &Shared = Context.State.Hunted;
  std::array<std::vector<uint32_t>, 2> Telling;
  for (const uint32_t Each : Features)
    if (Each >= FirstRewriteFeature)
      Telling[isVariant(Each)].push_back(Each);
  const Input In = P.toInput();
  const std::string Bytes = In.encode();
  const bool IsOrdinary = hasOrdinaryTypes(P);
  // A lone operation has no shape to miss.
  const bool IsLone = countInstructions(P.module()) <= 2 &&
                      !isa<ShuffleVectorInst>(firstBodyOf(P)->front().front());
  const uint32_t Price = priceOf(P) * (IsOrdinary ? 1 : 4) * (IsLone ? 2 : 1);
  unsigned Rewrites = 0, Others = 0;
  for (const auto &[Part, Rare] : zip(Telling, Shared.Rare)) {
    Rare.note({Bytes, Part, Price}, Shared.Shelf);
    for (const uint32_t Each : Shared.Features.add(Part))
      ++(isRewrite(Each) ? Rewrites : Others);
  }
  Shared.Rewrites += Rewrites;
  if (Rewrites + Others == 0)
    return false;
  constexpr size_t MaxWaiting = 2000;
  const unsigned Turns = (Rewrites ? 30 + std::min(4 * Rewrites, 30U) : 4) /
                         (IsOrdinary ? 1 : 3) / (IsLone ? 3 : 1);
  if (Turns > 0 && Waiting.size() < MaxWaiting)
    Waiting.push_back({In, Turns});
  return true;
}

bool Hunter::tryAndKeep(const Program &P, std::optional<uint32_t> Sought) {
  const std::optional<std::vector<uint32_t>> Features = Try(P);
  if (Sought && !(Features && is_contained(*Features, *Sought)))
    Context.State.Hunted.Rare[isVariant(*Sought)].noteMiss(*Sought);
  if (Features && admit(P, *Features)) {
    ++Context.State.CorpusSize;
    Context.require(Context.Store.directory().addToCorpus(P.toInput()));
  }
  return Features.has_value();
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
    return Centre{Rng.pick(Context.Options.Centres), Turns};
  CampaignState::Hunt &Shared = Context.State.Hunted;
  const std::optional<Lead> Rare =
      Shared.Rare[Rng.percent(35)].pick(Shared.Shelf, Rng);
  const std::optional<Input> In =
      Rare ? storedInput(Rare->Bytes) : std::nullopt;
  return In ? std::optional(Centre{*In, Turns, Rare->Feature}) : std::nullopt;
}

std::optional<Program> Hunter::nearMissOf(const Program &From) {
  const bool StaysOrdinary = hasOrdinaryTypes(From) && Rng.percent(95);
  const ArrayRef<MutationKind> Kinds = nearMissKinds();
  constexpr unsigned MaxAttempts = 25;
  for (unsigned Attempt = 0; Attempt < MaxAttempts; ++Attempt) {
    const std::optional<Centre> Donor =
        Rng.percent(5) ? pickLead() : std::nullopt;
    std::optional<Program> Made =
        Writer.Mutations.apply(Donor ? chainKind() : Rng.pickWeighted(Kinds),
                               From, Donor ? &Donor->In : nullptr);
    if (Made && (!StaysOrdinary || hasOrdinaryTypes(*Made)) &&
        isLoadable(Made->Config))
      return Made;
  }
  return std::nullopt;
}

void Hunter::step() {
  // Tests are the best seeds, so they get more of the time while they last.
  const bool HasTests =
      Context.State.TestsTaken <= Context.Options.Tests.size() &&
      !Context.Options.Tests.empty();
  const int64_t MissesPerSeed = HasTests ? 2 : 5;
  if (!Current || Current->Turns == 0) {
    Current.reset();
    if (SeedsOwed <= 0 || !Context.Options.Centres.empty()) {
      if (!Waiting.empty() && Rng.percent(HasTests ? 95 : 60)) {
        std::swap(Rng.pick(Waiting), Waiting.back());
        Current = std::move(Waiting.back());
        Waiting.pop_back();
      } else {
        Current = pickLead();
      }
    }
    absl::StatusOr<Program> Read =
        Current ? Program::parse(Current->In) : failure("none");
    if (!Read.ok()) {
      Current.reset();
      SeedsOwed = std::max<int64_t>(SeedsOwed - MissesPerSeed, -MissesPerSeed);
      if (const std::optional<Program> Seed = nextSeed();
          Seed && Context.Options.Wanted.isMetBy(*Seed))
        tryAndKeep(*Seed);
      return;
    }
    Parent = std::move(*Read);
    Tried = {xxh3_64bits(Current->In.encode())};
  }
  --Current->Turns;
  ++SeedsOwed;
  std::optional<Program> Miss = nearMissOf(*Parent);
  // Some shapes are two changes away from any that is right.
  while (Miss && Rng.percent(25))
    if (std::optional<Program> Further = nearMissOf(*Miss))
      Miss = std::move(Further);
  if (Miss && Context.Options.Wanted.isMetBy(*Miss) &&
      Tried.insert(xxh3_64bits(Miss->toInput().encode()) >> 1).second)
    tryAndKeep(*Miss, Current->Feature);
}

} // namespace lanefuzz
