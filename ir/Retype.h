// Rewrites a function with other types.

#ifndef LANEFUZZ_IR_RETYPE_H
#define LANEFUZZ_IR_RETYPE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Function.h"

namespace lanefuzz {

/// Gives the new type for a scalar or a vector.
using TypeMap = llvm::function_ref<llvm::Type *(llvm::Type *)>;

/// Replaces \p F, which must have no callers, by a copy in which each type is
/// mapped. Casts, constants, shuffle masks, lane indices and overloads are
/// adapted. Returns false if an operation has no such form. Either way the
/// module may now be invalid, so verify it.
bool retype(llvm::Function &F, TypeMap Map);

/// Swaps one kind of element for another, in vectors and in scalars.
bool changeElement(llvm::Function &F, llvm::Type *From, llvm::Type *To);

/// Gives each vector the lanes that \p Map returns for its own.
bool changeLanes(
    llvm::Function &F,
    llvm::function_ref<llvm::ElementCount(llvm::ElementCount)> Map);
/// Makes a scalar of each fixed vector of one lane.
bool unwrapSingleLanes(llvm::Function &F);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_RETYPE_H
