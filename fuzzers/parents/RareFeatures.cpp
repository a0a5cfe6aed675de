#include "fuzzers/parents/RareFeatures.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

using namespace llvm;

namespace lanefuzz {

unsigned RareFeatures::count(uint32_t Feature) {
  const uint16_t Before = Hits[Feature].load(std::memory_order_relaxed);
  if (Before < UINT16_MAX)
    Hits[Feature].store(Before + 1, std::memory_order_relaxed);
  return Before;
}

void RareFeatures::note(const Sample &Compiled, InputShelf &Shelf) {
  constexpr unsigned MaxRareHits = 300;
  SmallVector<uint32_t> Won;
  for (const uint32_t Feature : Compiled.Features) {
    const unsigned Before = count(Feature);
    if (Before == 0)
      Seen[Count++ % FeatureLimit] = Feature;
    if (Before >= MaxRareHits)
      continue;
    WasHitEarly[Feature] |= Compiled.StoppedEarly;
    if (Compiled.Cost < Shelf.costOf(Feature).value_or(UINT32_MAX))
      Won.push_back(Feature);
  }
  Shelf.put(Won, Compiled.Bytes, Compiled.Cost);
}

std::optional<Lead> RareFeatures::pick(InputShelf &Shelf, Random &Rng) const {
  // Few compiles go on after selection, which makes all of that code look rare.
  // The probe's many features would crowd out the edges, which say more.
  constexpr unsigned Contenders = 24, LateHandicap = 5, ProbeHandicap = 4;
  const uint32_t Edges = edgeFeatureLimit();
  const uint32_t Known = std::min(Count.load(), FeatureLimit);
  // The time that a feature has had, and its number.
  std::pair<uint64_t, uint32_t> Least = {UINT64_MAX, 0};
  for (unsigned Draw = 0; Known && Draw < Contenders; ++Draw) {
    const uint32_t Feature = Seen[Rng.below(Known)];
    if (const std::optional<uint64_t> Cost = Shelf.costOf(Feature))
      Least = std::min(Least, {*Cost * (Hits[Feature] + 8) *
                                   (WasHitEarly[Feature] ? 1 : LateHandicap) *
                                   (Feature < Edges ? 1 : ProbeHandicap),
                               Feature});
  }
  const uint32_t Feature = Least.second;
  std::optional<std::string> Bytes = Shelf.get(Feature);
  return Bytes ? std::optional(
                     Lead{std::move(*Bytes), Feature, !WasHitEarly[Feature]})
               : std::nullopt;
}

} // namespace lanefuzz
