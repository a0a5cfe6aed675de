// The features that have been seen, shared between processes.

#ifndef LANEFUZZ_FUZZERS_FEATURESET_H
#define LANEFUZZ_FUZZERS_FEATURESET_H

#include "codegen/Coverage.h"

#include <array>
#include <atomic>

namespace lanefuzz {

/// Starts as zero bytes.
struct FeatureSet {
  /// Returns whether any feature was new.
  bool add(llvm::ArrayRef<uint32_t> Features) {
    uint64_t New = 0;
    for (const uint32_t Feature : Features) {
      const uint64_t Bit = uint64_t{1} << Feature % 64;
      std::atomic<uint64_t> &Word = Words[Feature / 64];
      New += !(Word.load(std::memory_order_relaxed) & Bit) &&
             !(Word.fetch_or(Bit) & Bit);
    }
    Count += New;
    return New > 0;
  }

  std::atomic<uint64_t> Count;
  std::array<std::atomic<uint64_t>, FeatureLimit / 64> Words;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_FEATURESET_H
