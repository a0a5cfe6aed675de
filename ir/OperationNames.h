// What users call instructions and intrinsics.

#ifndef LANEFUZZ_IR_OPERATIONNAMES_H
#define LANEFUZZ_IR_OPERATIONNAMES_H

#include "llvm/IR/Instruction.h"
#include <vector>

namespace lanefuzz {

/// Such as "fdiv" or "llvm.vp.load".
llvm::StringRef fullNameOf(const llvm::Instruction &I);
/// Such as "add", for the instruction and for llvm.vp.add alike.
std::string operationName(const llvm::Instruction &I);
/// Such as "llvm.ctpop", "atomic load", or "an argument" for a bare return.
std::string displayNameOf(const llvm::Instruction &I);
/// As signatures spell it: twins such as `sdiv` and `udiv` have one name.
std::string signatureNameOf(const llvm::Instruction &I);
/// Those of all instructions and intrinsics.
std::vector<llvm::StringRef> allOperationNames();

} // namespace lanefuzz

#endif
