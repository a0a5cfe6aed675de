// Guesses which failures have one cause.

#ifndef LANEFUZZ_TRIAGE_CAUSE_H
#define LANEFUZZ_TRIAGE_CAUSE_H

#include "triage/Failure.h"

namespace lanefuzz {

/// The backend and the families of the operations, which are those that LLVM
/// lowers in about the same way.
std::string familiesOf(const Program &P);

/// The one operation of \p Small that goes wrong by itself, in whatever way, if
/// there is one. For wrong code, it may be a store or a bare return instead.
std::optional<Program> findLoneFailure(const Failure &Small,
                                       const Toolchain &Tools);

/// Equal for failures of the same families on the same class of type, and for
/// wrong code that comes from how a lane is passed. \p P is the lone failure,
/// or else the reproducer.
std::string findCause(const Program &P, Verdict Kind, const Toolchain &Tools);

} // namespace lanefuzz

#endif
