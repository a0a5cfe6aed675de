// Copies a piece of one function into another.

#ifndef LANEFUZZ_MUTATORS_TRANSPLANT_H
#define LANEFUZZ_MUTATORS_TRANSPLANT_H

#include "mutators/Builder.h"

namespace lanefuzz {

/// Copies \p Root, and what computes it up to \p Depth instructions back. The
/// values beyond come from \p Leaf. Both functions must share a context. Null
/// if it cannot be done.
llvm::Value *transplant(Builder &B, llvm::Value *Root, unsigned Depth,
                        llvm::function_ref<llvm::Value *(llvm::Type *)> Leaf);

} // namespace lanefuzz

#endif
