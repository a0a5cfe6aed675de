// What users call instructions and intrinsics.

#ifndef LANEFUZZ_IR_OPERATIONNAMES_H
#define LANEFUZZ_IR_OPERATIONNAMES_H

#include "llvm/IR/Instruction.h"
#include <vector>

namespace lanefuzz {

/// Such as "fdiv" or "llvm.vp.load".
llvm::StringRef fullNameOf(const llvm::Instruction &I);
/// Those of all instructions and intrinsics.
std::vector<llvm::StringRef> allOperationNames();

} // namespace lanefuzz

#endif
