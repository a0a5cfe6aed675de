// Finds the step in LLVM that is at fault.

#ifndef LANEFUZZ_TRIAGE_BLAME_BLAMER_H
#define LANEFUZZ_TRIAGE_BLAME_BLAMER_H

#include "store/Blame.h"
#include "triage/Failure.h"

namespace lanefuzz {

/// \p Small should be reduced, and fail with \p Tools. Names nothing rather
/// than guess.
Blame findBlame(const Failure &Small, const Toolchain &Tools);

/// The same for wrong code, but far quicker, as it looks only in the DAG.
Blame findDagBlame(const Failure &Seen, const Toolchain &Tools);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_BLAMER_H
