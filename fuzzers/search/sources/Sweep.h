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
    return (Programs.blocks() + Shards - 1 - Shard) / Shards;
  }

  SweepStage Programs;
  size_t StageIndex;
  std::string Key;
  uint64_t Shard, Shards, Offset, Stride;
  /// Where earlier runs have stopped.
  uint64_t Start;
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

  struct Claim {
    std::atomic<bool> IsOpen;
    std::atomic<uint64_t> Lane, Position;
  };

  std::array<std::atomic<uint64_t>, MaxFamilies * SweepStage::Names.size()>
      Taken;
  /// By job.
  std::array<Claim, 1024> Claims;
  /// Programs that were left out, as one of their operations fails by itself.
  std::atomic<uint64_t> HeldBack;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_SEARCH_SOURCES_SWEEP_H
