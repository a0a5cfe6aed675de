// Many combines look for two operands that were computed in the same way.

#ifndef LANEFUZZ_MUTATORS_GENERATE_TWIN_H
#define LANEFUZZ_MUTATORS_GENERATE_TWIN_H

#include "mutators/Builder.h"

namespace lanefuzz {

/// Computes \p V once more: from other arguments, or from the other half, the
/// next lane or the next address of the same ones. Now and then one operation
/// has the other signedness or direction, or is its counterpart: the remainder
/// for a quotient.
llvm::Value *writeTwin(Builder &B, llvm::Value *V);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_GENERATE_TWIN_H
