// Tells an operation that a backend lacks from one that it gets wrong.

#ifndef LANEFUZZ_TRIAGE_REACH_GAP_H
#define LANEFUZZ_TRIAGE_REACH_GAP_H

#include "oracles/Judge.h"

namespace lanefuzz {

struct Gap {
  std::string Evidence;
  /// Where the operation is missing: "fixed vectors", or "scalable vectors,
  /// with -global-isel" if the plainest machine of the family has it.
  std::string Extent;
};

/// Whether the one operation of \p Lone, which was taken from the failure \p
/// Original, fails on nearly every everyday type.
std::optional<Gap> findGap(const Program &Lone, const Diagnosis &Original,
                           const Toolchain &Tools);

} // namespace lanefuzz

#endif
