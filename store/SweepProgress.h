// How far the sweep has come, by the records of runs.

#ifndef LANEFUZZ_STORE_SWEEPPROGRESS_H
#define LANEFUZZ_STORE_SWEEPPROGRESS_H

#include "store/Runs.h"

namespace lanefuzz {

/// The blocks that \p Runs have done of the shard, the stage and the edition of
/// \p Like.
uint64_t blocksSwept(llvm::ArrayRef<RunRecord> Runs, const SweepMark &Like);
/// The blocks of its stage in which other editions have found bugs, the latest
/// first.
std::vector<uint64_t> fruitfulBlocks(llvm::ArrayRef<RunRecord> Runs,
                                     const SweepMark &Like);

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
