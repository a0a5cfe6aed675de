// Hands out the functions of LLVM's tests, which hold the shape that each
// combine was written for.

#ifndef LANEFUZZ_FUZZERS_HUNT_TESTSWEEP_H
#define LANEFUZZ_FUZZERS_HUNT_TESTSWEEP_H

#include "fuzzers/JobContext.h"

namespace lanefuzz {

/// The files below \p Folder for shard \p Shard of \p Shards. Those that the
/// runs in \p Store have swept least come first, and a file that has changed
/// counts as new.
absl::StatusOr<std::vector<TestFile>> planSweep(const std::string &Folder,
                                                const Ledger &Store,
                                                uint64_t Shard,
                                                uint64_t Shards);

class TestSweep {
public:
  TestSweep(const JobContext &Context, Random &Rng)
      : Context(Context), Rng(Rng) {}

  /// Nothing once the jobs have taken every file.
  std::optional<Input> next();

private:
  const JobContext Context;
  Random &Rng;
  const TestFile *Current = nullptr;
  std::vector<Input> Left;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_HUNT_TESTSWEEP_H
