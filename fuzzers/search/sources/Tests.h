// The order in which LLVM's tests are taken.

#ifndef LANEFUZZ_FUZZERS_SEARCH_SOURCES_TESTS_H
#define LANEFUZZ_FUZZERS_SEARCH_SOURCES_TESTS_H

#include "fuzzers/search/JobContext.h"

namespace lanefuzz {

/// The files below \p Folder for shard \p Shard of \p Shards. Those that the
/// runs in \p Store have swept least come first, and a file that has changed
/// counts as new.
absl::StatusOr<std::vector<TestFile>> planTests(const std::string &Folder,
                                                const Ledger &Store,
                                                uint64_t Shard,
                                                uint64_t Shards);

/// Those that hold the rarest of \p Keywords.
void putNearestFirst(std::vector<TestFile> &Files,
                     llvm::ArrayRef<std::string> Keywords);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_SEARCH_SOURCES_TESTS_H
