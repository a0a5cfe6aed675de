// Finds the step at fault when a compile does not end well.

#ifndef LANEFUZZ_TRIAGE_BLAME_FAILURES_H
#define LANEFUZZ_TRIAGE_BLAME_FAILURES_H

#include "store/Blame.h"
#include "triage/Failure.h"

namespace lanefuzz {

Blame blameFailedCompile(const Failure &Small, const Toolchain &Tools);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_FAILURES_H
