// Asks LLVM's vectorizers whether they write a program's operations.

#ifndef LANEFUZZ_TRIAGE_REACH_VECTORIZED_H
#define LANEFUZZ_TRIAGE_REACH_VECTORIZED_H

#include "ir/Input.h"
#include "oracles/Toolchain.h"

namespace lanefuzz {

/// Whether they write each operation of \p P, with its elements and about its
/// lanes, for a loop that does the same to scalars. Moves of lanes come with
/// any loop.
bool isWrittenByVectorizers(const Program &P, const Toolchain &Tools);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_REACH_VECTORIZED_H
