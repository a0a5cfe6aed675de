#include "codegen/probe/Coverage.h"

#include "support/Random.h"

#include <algorithm>
#include <cstring>

static uint8_t *EdgesBegin = nullptr;
static uint8_t *EdgesEnd = nullptr;

// Instrumented code calls these at start-up, each time with the counters of the
// whole program. libFuzzer must not have them: they count only in the child.
void registerEdges(uint8_t *Begin, uint8_t *End) asm(
    "__wrap___sanitizer_cov_8bit_counters_init");
void registerEdges(uint8_t *Begin, uint8_t *End) {
  EdgesBegin = Begin;
  EdgesEnd = End;
}
void ignoreAddresses() asm("__wrap___sanitizer_cov_pcs_init");
void ignoreAddresses() {}

namespace lanefuzz {

void FeatureList::clear() {
  for (const uint32_t Feature : features())
    Present[Feature / 64] = 0;
  Count = 0;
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

void collectEdges(FeatureList &List) {
  // How often an edge ran mostly tells the size of the input, so it is ignored.
  const size_t Count = EdgesEnd - EdgesBegin;
  for (size_t Start = 0; Start < Count; Start += sizeof(uint64_t)) {
    const size_t End = std::min(Start + sizeof(uint64_t), Count);
    uint64_t Word = 1;
    if (End - Start == sizeof Word)
      std::memcpy(&Word, EdgesBegin + Start, sizeof Word);
    for (size_t Edge = Start; Word && Edge < End; ++Edge)
      if (EdgesBegin[Edge])
        List.add(Edge);
  }
}

} // namespace lanefuzz
