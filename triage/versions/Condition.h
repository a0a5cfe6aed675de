// Says when wrong code shows, from the neighbours of its reproducer.

#ifndef LANEFUZZ_TRIAGE_VERSIONS_CONDITION_H
#define LANEFUZZ_TRIAGE_VERSIONS_CONDITION_H

#include "triage/Failure.h"

namespace lanefuzz {

/// Such as "only 16 lanes of `i8`, and only in streaming mode". It speaks only
/// of neighbours that could be run.
std::string findCondition(const Failure &Small, const Toolchain &Tools);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_VERSIONS_CONDITION_H
