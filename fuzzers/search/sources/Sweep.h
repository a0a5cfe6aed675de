// Walks all small programs in order, across jobs, shards and nights.

#ifndef LANEFUZZ_FUZZERS_SEARCH_SOURCES_SWEEP_H
#define LANEFUZZ_FUZZERS_SEARCH_SOURCES_SWEEP_H

#include "mutators/generate/sweep/Stages.h"
#include "store/Runs.h"
#include <atomic>

namespace lanefuzz {

/// One stage of one target, for this shard.
struct SweepLane {
  /// The number of its block at \p Position. Consecutive ones lie far apart, so
  /// that any part of a stage is a fair sample.
  uint64_t blockAt(uint64_t Position) const;
  uint64_t positions() const {
    return (Mark.Blocks + Mark.Shards - 1 - Mark.Shard) / Mark.Shards;
  }

  SweepStage Programs;
  /// With the blocks that earlier runs have done.
  SweepMark Mark;
  uint64_t Offset, Stride;
  /// Blocks that have found bugs before. A new edition starts with these, and
  /// meets them again in their turn.
  std::vector<uint64_t> First;
};

/// The earlier stages come first. \p Subject tells one LLVM from another.
std::vector<SweepLane> planSweep(const Configurations &Configs,
                                 llvm::StringRef Subject,
                                 llvm::ArrayRef<RunRecord> Runs, uint64_t Shard,
                                 uint64_t Shards);

/// What the jobs of a run share. Starts as zero bytes.
struct SweepState {
  /// Notes in \p Run the blocks of each lane up to the first that is not
  /// finished.
  void record(llvm::ArrayRef<SweepLane> Lanes, RunRecord &Run) const;

  /// A block that a source has begun. It stays open if its job dies.
  struct Claim {
    std::atomic<uint64_t> Lane, Position;
    /// How often it has been begun, or 0 once it is finished.
    std::atomic<unsigned> Attempts;
  };
  struct LaneState {
    /// Of the positions after those of earlier runs, and of SweepLane::First.
    std::atomic<uint64_t> Taken, TakenFirst;
    /// One more than the first position that has been given up, or 0.
    std::atomic<uint64_t> LostAt;
    std::atomic<uint64_t> FruitfulCount;
    std::array<std::atomic<int64_t>, 128> Fruitful;
  };

  std::array<LaneState, MaxFamilies * SweepStage::Names.size()> ByLane;
  /// Two for each job.
  std::array<Claim, 2048> Claims;
  /// Programs that were left out, as one of their operations fails by itself.
  std::atomic<uint64_t> HeldBack;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_SEARCH_SOURCES_SWEEP_H
