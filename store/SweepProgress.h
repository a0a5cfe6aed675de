// How far the sweep has come, by the records of runs.

#ifndef LANEFUZZ_STORE_SWEEPPROGRESS_H
#define LANEFUZZ_STORE_SWEEPPROGRESS_H

#include "store/Runs.h"

namespace lanefuzz {

/// What one run knows of one stage of one target, in RunRecord::Sweep.
struct SweepMark {
  /// The key in the record. \p Edition changes whenever the sweep must start
  /// again.
  static std::string keyOf(llvm::StringRef Edition, llvm::StringRef Target,
                           llvm::StringRef Stage, uint64_t Shard,
                           uint64_t Shards);
  /// The value is a list of these. A shard counts only the blocks that are its
  /// own.
  enum Field : uint8_t { BlocksDone, Blocks, Programs };
};

/// The blocks that \p Runs have done under \p Key.
uint64_t blocksSwept(llvm::ArrayRef<RunRecord> Runs, const std::string &Key);

struct SweepTally {
  int64_t Done = 0, Total = 0;
};
/// In programs, by target and stage, for the editions of the latest run that
/// has swept.
using SweepProgress = std::map<std::string, std::map<std::string, SweepTally>>;
SweepProgress sweepProgressOf(llvm::ArrayRef<RunRecord> Runs);

llvm::json::Value toJSON(const SweepProgress &Progress);
/// A line for each target.
std::vector<std::string> describe(const SweepProgress &Progress);

} // namespace lanefuzz

#endif // LANEFUZZ_STORE_SWEEPPROGRESS_H
