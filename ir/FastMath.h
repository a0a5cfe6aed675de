// The flags that let a compiler change the result of arithmetic on floats.

#ifndef LANEFUZZ_IR_FASTMATH_H
#define LANEFUZZ_IR_FASTMATH_H

#include "llvm/IR/Operator.h"

namespace lanefuzz {

/// Unlike LLVM's own accessors, these take any instruction.
inline bool hasFastMathFlags(const llvm::Instruction &I) {
  return llvm::isa<llvm::FPMathOperator>(I) && I.getFastMathFlags().any();
}

/// Whether there were any.
inline bool dropFastMathFlags(llvm::Instruction &I) {
  if (!hasFastMathFlags(I))
    return false;
  I.copyFastMathFlags(llvm::FastMathFlags());
  return true;
}

/// Whether \p I has a flag that allows more than its opcode does.
inline bool hasFlags(const llvm::Instruction &I) {
  return hasFastMathFlags(I) || I.hasPoisonGeneratingFlags();
}

} // namespace lanefuzz

#endif // LANEFUZZ_IR_FASTMATH_H
