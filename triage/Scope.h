// Where a bug shows and where it does not.

#ifndef LANEFUZZ_TRIAGE_SCOPE_H
#define LANEFUZZ_TRIAGE_SCOPE_H

#include "triage/Failure.h"
#include "triage/Finding.h"

namespace lanefuzz {

/// Compiles the reproducer at each level, with the other selector, without each
/// feature and for the other architecture, and records the outcome.
void recordScope(Finding &Record, const Failure &Reproducer,
                 const Toolchain &Tools);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_SCOPE_H
