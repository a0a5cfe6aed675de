// The features that have been seen, shared between processes.

#ifndef LANEFUZZ_FUZZERS_SEARCH_FEATURESET_H
#define LANEFUZZ_FUZZERS_SEARCH_FEATURESET_H

#include "codegen/probe/Coverage.h"

#include <array>
#include <atomic>
#include <vector>

namespace lanefuzz {

/// Starts as zero bytes.
struct FeatureSet {
  /// Returns the features that were new.
  std::vector<uint32_t> add(llvm::ArrayRef<uint32_t> Features) {
    std::vector<uint32_t> New;
    for (const uint32_t Feature : Features) {
      const uint64_t Bit = uint64_t{1} << Feature % 64;
      std::atomic<uint64_t> &Word = Words[Feature / 64];
      if (!(Word.load(std::memory_order_relaxed) & Bit) &&
          !(Word.fetch_or(Bit) & Bit))
        New.push_back(Feature);
    }
    Count += New.size();
    return New;
  }

  bool contains(uint32_t Feature) const {
    return Words[Feature / 64] >> Feature % 64 & 1;
  }

  std::atomic<uint64_t> Count;
  std::array<std::atomic<uint64_t>, FeatureLimit / 64> Words;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_SEARCH_FEATURESET_H
