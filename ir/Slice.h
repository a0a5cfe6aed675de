// Makes a function of what computes one value.

#ifndef LANEFUZZ_IR_SLICE_H
#define LANEFUZZ_IR_SLICE_H

#include "ir/Input.h"
#include "llvm/IR/Function.h"

namespace lanefuzz {

/// Whether \p I can be a part of a slice.
bool isSliced(const llvm::Instruction &I);

/// Copies what computes \p Root within its block, which is all that one DAG
/// holds, into \p Empty. The rest become arguments.
bool sliceInto(llvm::Function &Empty, llvm::Instruction &Root, unsigned Depth);

/// A function that computes \p Root from the instructions up to \p Depth before
/// it, in its block. Nothing if there is none.
std::optional<Program> sliceOf(const Program &Whole, llvm::Instruction &Root,
                               unsigned Depth);

/// The distinct computations on vectors in \p Whole, each up to where its value
/// leaves its block.
std::vector<Program> vectorSlicesOf(const Program &Whole);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_SLICE_H
