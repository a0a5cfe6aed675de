// Finds the step in LLVM that is at fault.

#ifndef LANEFUZZ_TRIAGE_BLAME_BLAMER_H
#define LANEFUZZ_TRIAGE_BLAME_BLAMER_H

#include "store/Blame.h"
#include "triage/Failure.h"

namespace lanefuzz {

/// \p Small should be reduced, and fail with \p Tools. Names nothing rather
/// than guess.
Blame findBlame(const Failure &Small, const Toolchain &Tools);

/// The same before any reduction, if \p Seen is wrong code that is small
/// enough. It looks only in the DAG.
Blame findEarlyBlame(const Failure &Seen, const Toolchain &Tools);

/// False if \p Fault is a step of a DAG, and no step in the compile of \p P is
/// made by its function.
bool takesStep(const Program &P, const Blame &Fault, const Toolchain &Tools);

/// A smaller program may be wrong for another reason, which would hide the
/// first. If \p Small has lost the step \p Before of \p Whole, this reduces
/// Whole again while keeping that step, and replaces Small and its \p Fault.
/// It then returns whether the search finished.
std::optional<bool> restoreLostStep(Failure Whole, const Blame &Before,
                                    Failure &Small, Blame &Fault,
                                    const Toolchain &Tools, Deadline End);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_BLAMER_H
