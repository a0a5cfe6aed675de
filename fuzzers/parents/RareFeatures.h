// Spends the mutations on the code that few inputs have reached. A bug in a
// combine needs its shape and one thing more, so each shape is worth many
// tries.

#ifndef LANEFUZZ_FUZZERS_PARENTS_RAREFEATURES_H
#define LANEFUZZ_FUZZERS_PARENTS_RAREFEATURES_H

#include "codegen/Notes.h"
#include "fuzzers/parents/InputShelf.h"
#include "support/Random.h"

namespace lanefuzz {

/// An input to mutate, for the sake of one of its features.
struct Lead {
  std::string Bytes;
  uint32_t Feature;
  /// Whether only the passes after instruction selection give it.
  bool IsLate = false;
};

/// An input that compiled.
struct Sample {
  llvm::StringRef Bytes;
  llvm::ArrayRef<uint32_t> Features;
  uint32_t Cost;
  bool StoppedEarly = true;
};

/// All jobs share it, and may lose each other's counts. Starts as zero bytes.
class RareFeatures {
public:
  /// Counts an input that compiled, and shelves it under each rare feature for
  /// which it is the cheapest.
  void note(const Sample &Compiled, InputShelf &Shelf);
  /// Counts a mutant of a lead that lost its feature, so that one which is hard
  /// to keep does not take all the turns.
  void noteMiss(uint32_t Feature) { count(Feature); }

  unsigned hitsOf(uint32_t Feature) const { return Hits[Feature]; }

  std::optional<Lead> pick(InputShelf &Shelf, Random &Rng) const;

private:
  /// Returns the count before.
  unsigned count(uint32_t Feature);

  std::array<std::atomic<uint16_t>, FeatureLimit> Hits;
  std::array<bool, FeatureLimit> WasHitEarly;
  /// The features that have been hit.
  std::atomic<uint32_t> Count;
  std::array<uint32_t, FeatureLimit> Seen;
};

} // namespace lanefuzz

#endif
