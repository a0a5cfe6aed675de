#include "codegen/probe/Coverage.h"

#include "support/Random.h"

#include <algorithm>
#include <cstring>

static uint8_t *EdgesBegin = nullptr;
static uint8_t *EdgesEnd = nullptr;
static const lanefuzz::EdgePlace *Places = nullptr;

// Instrumented code calls these at start-up, each time with the counters of the
// whole program. libFuzzer must not have them: they count only in the child.
void registerEdges(uint8_t *Begin, uint8_t *End) asm(
    "__wrap___sanitizer_cov_8bit_counters_init");
void registerEdges(uint8_t *Begin, uint8_t *End) {
  EdgesBegin = Begin;
  EdgesEnd = End;
}
void registerPlaces(const lanefuzz::EdgePlace *Begin) asm(
    "__wrap___sanitizer_cov_pcs_init");
void registerPlaces(const lanefuzz::EdgePlace *Begin) { Places = Begin; }

namespace lanefuzz {

void FeatureList::forgetPart() {
  for (const uint32_t Feature : features().drop_front(PartStart))
    Present[Feature / 64] = 0;
}

void FeatureList::clear() {
  forgetPart();
  Count = PartStart = 0;
}

void FeatureList::turnToFunction(unsigned Number) {
  forgetPart();
  if (Count < Features.size())
    Features[Count++] = FeatureLimit + Number;
  PartStart = Count;
}

std::vector<std::vector<uint32_t>>
featuresByFunction(llvm::ArrayRef<uint32_t> Features, size_t Count) {
  std::vector<std::vector<uint32_t>> Parts(Count);
  size_t Number = 0;
  for (const uint32_t Each : Features)
    if (Each >= FeatureLimit)
      Number = Each - FeatureLimit;
    else if (Number < Count)
      Parts[Number].push_back(Each);
  return Parts;
}

uint32_t edgeFeatureLimit() {
  constexpr ptrdiff_t LeftForHashes = 1 << 18;
  return std::min(EdgesEnd - EdgesBegin, FirstRewriteFeature - LeftForHashes);
}

llvm::ArrayRef<EdgePlace> edgePlaces() {
  return {Places, Places ? static_cast<size_t>(EdgesEnd - EdgesBegin) : 0};
}

void FeatureList::add(uint64_t Hash) {
  const uint32_t First = edgeFeatureLimit();
  insert(First + Hash % (FirstRewriteFeature - First));
}

void FeatureList::insert(uint32_t Feature) {
  const uint64_t Bit = uint64_t{1} << (Feature % 64);
  if ((Present[Feature / 64] & Bit) || Count == Features.size())
    return;
  Features[Count++] = Feature;
  Present[Feature / 64] |= Bit;
}

bool hasEdgeCounters() { return EdgesBegin != EdgesEnd; }

void clearEdgeCounters() { std::fill(EdgesBegin, EdgesEnd, 0); }

void FeatureList::addEdges() {
  // How often an edge ran mostly tells the size of the input, so it is ignored.
  const uint8_t *const Counters = EdgesBegin;
  const size_t Edges = EdgesEnd - EdgesBegin, Limit = edgeFeatureLimit();
  // Most counters are zero, and in long runs.
  constexpr std::array<uint8_t, 32> Zeros = {};
  size_t Size = Count;
  for (size_t Start = 0; Start < Edges; Start += Zeros.size()) {
    const size_t End = std::min(Start + Zeros.size(), Edges);
    if (Size + Zeros.size() > Features.size() ||
        (End - Start == Zeros.size() &&
         std::memcmp(Counters + Start, Zeros.data(), Zeros.size()) == 0))
      continue;
    const size_t Folded = Start < Limit ? 0 : Start / Limit * Limit;
    for (size_t Edge = Start; Edge < End; ++Edge) {
      Features[Size] = Edge - Folded;
      Size += Counters[Edge] != 0;
    }
  }
  Count = Size;
}

} // namespace lanefuzz
