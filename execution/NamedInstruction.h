// Most target intrinsics stand for the instruction that they are named after.
// Assembled directly, that gives them a meaning that owes nothing to
// instruction selection.

#ifndef LANEFUZZ_EXECUTION_NAMEDINSTRUCTION_H
#define LANEFUZZ_EXECUTION_NAMEDINSTRUCTION_H

#include "ir/Input.h"

namespace lanefuzz {

/// Replaces the one call in \p Lone by inline assembly. False if there is no
/// rule for it. The assembler may yet refuse the result.
bool writeAsInstruction(const Program &Lone);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_NAMEDINSTRUCTION_H
