// A frozen lane that is not known is still one value. The language reference,
// "freeze": all uses of a value returned by one freeze observe the same value.

#ifndef LANEFUZZ_EXECUTION_REFERENCE_FROZEN_H
#define LANEFUZZ_EXECUTION_REFERENCE_FROZEN_H

#include "execution/reference/Semantics.h"

namespace lanefuzz {

/// Marks the lanes that \p S freezes, keeps the marks of those that it only
/// moves, and fills in the lanes that are the same whatever a frozen operand
/// holds. \p Count is how many lanes have been marked so far.
void followFrozenLanes(const Step &S, const LaneSemantics *Row, Lanes &Result,
                       uint16_t &Count);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_REFERENCE_FROZEN_H
