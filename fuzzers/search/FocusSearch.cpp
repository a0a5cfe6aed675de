#include "fuzzers/search/FocusSearch.h"

#include "support/VectorTypes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefuzz {

/// Sets the keys of inputs that have met a change apart.
constexpr uint32_t BeyondChange = FeatureLimit;

/// An edge keeps several inputs, which differ in their types or their flags.
constexpr unsigned Varieties = 32;

static uint32_t keyOf(uint32_t Feature, unsigned Variety) {
  return InputShelf::FeatureKeys +
         stableHash(Feature, Variety) % InputShelf::SpareKeys;
}

static unsigned varietyOf(const Program &P) {
  uint64_t Kinds = 0;
  for (const Function &F : P.module())
    for (const Instruction &I : instructions(F))
      if (Type *Ty = I.getType(); !Ty->isVoidTy())
        Kinds |= uint64_t{1}
                 << stableHash(Ty->getTypeID(), Ty->getScalarSizeInBits(),
                               Ty->isFPOrFPVectorTy()) %
                        64;
  return stableHash(Kinds, xxh3_64bits(P.Config.get("mattr"))) % Varieties;
}

FocusSearch::FocusSearch(const Focus &Target, FeatureSet &Reached,
                         InputShelf &Shelf, ArrayRef<Watch> Watches,
                         bool WatchesTellAll)
    : IsLocal(Target.Edges.empty() ? WatchesTellAll : Target.IsLocal),
      Reached(Reached), Shelf(Shelf) {
  for (const auto &[Feature, Place] : Target.Edges) {
    Tallies[Feature].Place = Place;
    IsWatched.set(Feature);
  }
  for (const auto &[Index, Each] : enumerate(Watches)) {
    Tallies[FirstWatchFeature + Index].Place = {Each.Distance};
    IsWatched.set(FirstWatchFeature + Index);
  }
}

void FocusSearch::observe(ArrayRef<uint32_t> Features, bool StoppedEarly) {
  if (Tallies.empty())
    return;
  Last.clear();
  // A worker that was killed leaves no edges, and may have been anywhere.
  WasAffected = Features.empty();
  RanChangedLine = false;
  for (const uint32_t Feature : Features) {
    if (!IsWatched[Feature])
      continue;
    Last.push_back(Feature);
    Tally &Edge = Tallies[Feature];
    ++Edge.Hits;
    Edge.WasHitEarly |= StoppedEarly;
    RanChangedLine |= Edge.Place.Distance == 0U;
    WasAffected |= Edge.Place.IsAffected || RanChangedLine;
  }
  Reached.add(Last);
  LastBeyond.clear();
  if (RanChangedLine)
    copy_if(Features, std::back_inserter(LastBeyond),
            [](uint32_t Each) { return Each >= FirstWatchFeature; });
}

void FocusSearch::keep(const Program &P, const Sample &Compiled, Random &Rng) {
  if (Last.empty())
    return;
  const unsigned Variety = varietyOf(P);
  // Letting a dearer input in now and then keeps the parents changing.
  const uint32_t Cost = Compiled.Cost,
                 Bid = Rng.percent(15) ? Cost - Cost / 4 : Cost;
  SmallVector<uint32_t> Won;
  for (const uint32_t Feature : Last) {
    Tally &Edge = Tallies[Feature];
    const uint32_t Key = keyOf(Feature, Variety);
    Edge.HasParent = Edge.Place.Distance.has_value();
    if (Edge.HasParent && Bid < Shelf.costOf(Key).value_or(UINT32_MAX))
      Won.push_back(Key);
  }
  for (const uint32_t Feature : LastBeyond) {
    ++Beyond[Feature];
    if (const uint32_t Key = keyOf(BeyondChange + Feature, Variety);
        Bid < Shelf.costOf(Key).value_or(UINT32_MAX))
      Won.push_back(Key);
  }
  if (!Won.empty())
    Shelf.put(Won, Compiled.Bytes(), Cost);
}

std::optional<Lead> FocusSearch::pick(Random &Rng) const {
  struct Choice {
    uint32_t Feature;
    double Weight;
  };
  std::vector<Choice> Choices;
  // What a watch tells of a change says nothing of the paths through it, so the
  // search stays there.
  const bool StaysInChange = !Beyond.empty() && Rng.percent(75);
  for (const auto &[Feature, Hits] : Beyond)
    if (StaysInChange)
      Choices.push_back({Feature, 1 / (10.0 + Hits)});
  for (const auto &[Feature, Edge] : Tallies)
    if (Edge.HasParent && !StaysInChange)
      Choices.push_back(
          {Feature, 1 / (std::pow(2.0 + Edge.Place.Distance.value_or(0), 2) *
                         (10.0 + Edge.Hits + Edge.Tries))});
  if (Choices.empty())
    return std::nullopt;
  const uint32_t Feature = Rng.pickWeighted(Choices).Feature,
                 Shelved = Feature + (StaysInChange ? BeyondChange : 0);
  // Of two inputs, the cheaper has less beside what matters.
  SmallVector<std::pair<uint32_t, uint32_t>> Held;
  for (const unsigned Variety : seq(Varieties))
    if (const auto Cost = Shelf.costOf(keyOf(Shelved, Variety)))
      Held.emplace_back(*Cost, keyOf(Shelved, Variety));
  std::optional<std::string> Bytes =
      Held.empty() ? std::nullopt
                   : Shelf.get(std::min(Rng.pick(Held), Rng.pick(Held)).second);
  return Bytes ? std::optional(Lead{std::move(*Bytes), Feature}) : std::nullopt;
}

bool FocusSearch::isAfterSelection() const {
  // Few compiles go on after selection, so chance would hardly give this many.
  constexpr unsigned Proof = 5;
  bool IsAnyEarly = false, IsAnyLate = false;
  for (const Tally &Edge : make_second_range(Tallies)) {
    const bool IsLate = Edge.Hits >= Proof && !Edge.WasHitEarly;
    if (IsLate && Edge.Place.IsAffected)
      return true;
    IsAnyLate |= IsLate;
    IsAnyEarly |= Edge.WasHitEarly;
  }
  return IsAnyLate && !IsAnyEarly;
}

} // namespace lanefuzz
