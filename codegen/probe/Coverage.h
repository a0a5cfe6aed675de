// What a compile did, as a set of numbers called features.

#ifndef LANEFUZZ_CODEGEN_PROBE_COVERAGE_H
#define LANEFUZZ_CODEGEN_PROBE_COVERAGE_H

#include "targets/Flags.h"

#include "llvm/ADT/ArrayRef.h"

#include <array>
#include <cstdint>

namespace lanefuzz {

/// Every feature is below this, which is also libFuzzer's own limit.
constexpr uint32_t FeatureLimit = 1U << 21;

/// The last stand for watches, and those before for the machine instructions
/// that were selected.
constexpr uint32_t MaxWatches = 256,
                   FirstWatchFeature = FeatureLimit - MaxWatches;
constexpr uint32_t FirstInstructionFeature = FeatureLimit - (1U << 17);

/// Before those come the rewrites, which are the places in LLVM that make a
/// node or edit a machine instruction, and the types and shapes that each has
/// accepted.
constexpr uint32_t FirstVariantFeature = FirstInstructionFeature - (1U << 18),
                   FirstRewriteFeature = FirstVariantFeature - (1U << 18);

constexpr bool isRewrite(uint32_t Feature) {
  return Feature >= FirstRewriteFeature && Feature < FirstVariantFeature;
}
constexpr bool isVariant(uint32_t Feature) {
  return Feature >= FirstVariantFeature && Feature < FirstInstructionFeature;
}

/// 0 for a rewrite, 1 for a variant and 2 for an instruction.
constexpr unsigned sortOf(uint32_t Feature) {
  return isRewrite(Feature) ? 0 : isVariant(Feature) ? 1 : 2;
}

/// Which signals a compile reports.
struct Feedback {
  bool Dag = false;
  bool Edges = false;
  /// Tell the features of the probe apart by function: see
  /// featuresByFunction().
  bool ByFunction = false;
};

/// The features of one compile, each once. Holds no pointers.
class FeatureList {
public:
  void clear();
  /// What follows is for the function with this number, and may repeat
  /// features.
  void turnToFunction(unsigned Number);
  /// Adds the feature that \p Hash stands for.
  void add(uint64_t Hash);
  /// Adds a feature for each edge taken since the counters were cleared.
  void addEdges();
  /// The same for a machine instruction.
  void addInstruction(uint64_t Hash) {
    insert(FirstInstructionFeature +
           Hash % (FirstWatchFeature - FirstInstructionFeature));
  }
  void addWatch(size_t Index) { insert(FirstWatchFeature + Index); }
  void addRewrite(uint64_t Hash) {
    insert(FirstRewriteFeature +
           Hash % (FirstVariantFeature - FirstRewriteFeature));
  }
  void addVariant(uint64_t Hash) {
    insert(FirstVariantFeature +
           Hash % (FirstInstructionFeature - FirstVariantFeature));
  }
  llvm::ArrayRef<uint32_t> features() const { return {Features.data(), Count}; }

private:
  void insert(uint32_t Feature);

  void forgetPart();

  uint32_t Count, PartStart;
  std::array<uint32_t, 1U << 18> Features;
  std::array<uint64_t, FeatureLimit / 64> Present;
};

/// Splits the features of a compile of \p Count functions that were told apart.
std::vector<std::vector<uint32_t>>
featuresByFunction(llvm::ArrayRef<uint32_t> Features, size_t Count);

/// The features below this stand for edges, one for each unless there are too
/// many.
uint32_t edgeFeatureLimit();

/// A row of the table that the compiler writes beside the counters.
struct EdgePlace {
  uintptr_t Address, Flags;
};
/// Where the block of each edge starts in this program.
llvm::ArrayRef<EdgePlace> edgePlaces();

/// Whether LLVM was built with edge counters.
bool hasEdgeCounters();
/// Every signal that this LLVM can give.
inline Feedback allFeedback() {
  return {.Dag = true, .Edges = hasEdgeCounters()};
}
void clearEdgeCounters();

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PROBE_COVERAGE_H
