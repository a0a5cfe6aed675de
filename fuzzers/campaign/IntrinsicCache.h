// Keeps what has been learnt of target intrinsics in a work directory.

#ifndef LANEFUZZ_FUZZERS_CAMPAIGN_INTRINSICCACHE_H
#define LANEFUZZ_FUZZERS_CAMPAIGN_INTRINSICCACHE_H

#include "mutators/TargetIntrinsics.h"
#include "store/WorkDirectory.h"
#include "support/Clock.h"
#include "llvm/ADT/StringSet.h"

namespace lanefuzz {

/// What another build of LLVM could compile is tried again. Returns the keys of
/// those calls.
llvm::StringSet<> loadIntrinsics(const WorkDirectory &Directory,
                                 TargetIntrinsics &Intrinsics);

/// Adds to the directory's cache for this build of LLVM, and learns what other
/// jobs have added. Drops the caches of all other builds but the latest.
absl::Status exchangeIntrinsics(const WorkDirectory &Directory,
                                TargetIntrinsics &Intrinsics,
                                const Clock &Time);

} // namespace lanefuzz

#endif
