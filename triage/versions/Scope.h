// Where a bug shows and where it does not.

#ifndef LANEFUZZ_TRIAGE_VERSIONS_SCOPE_H
#define LANEFUZZ_TRIAGE_VERSIONS_SCOPE_H

#include "store/Finding.h"
#include "triage/Failure.h"

namespace lanefuzz {

/// Compiles the reproducer at each level, with the other selector, without each
/// feature and for the other architecture.
Scope findScope(const Failure &Reproducer, const Toolchain &Tools);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_VERSIONS_SCOPE_H
