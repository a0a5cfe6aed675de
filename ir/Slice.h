// Makes a function of what computes one value.

#ifndef LANEFUZZ_IR_SLICE_H
#define LANEFUZZ_IR_SLICE_H

#include "llvm/IR/Function.h"

namespace lanefuzz {

/// Whether \p I can be a part of a slice.
bool isSliced(const llvm::Instruction &I);

/// Copies what computes \p Root within its block, which is all that one DAG
/// holds, into \p Empty. The rest become arguments.
bool sliceInto(llvm::Function &Empty, llvm::Instruction &Root, unsigned Depth);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_SLICE_H
