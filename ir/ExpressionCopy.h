// Copies what computes a value into another function.

#ifndef LANEFUZZ_IR_EXPRESSIONCOPY_H
#define LANEFUZZ_IR_EXPRESSIONCOPY_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Instruction.h"

namespace lanefuzz {

struct ExpressionCopy {
  llvm::function_ref<bool(const llvm::Instruction &)> IsCopied;
  /// Stands in for data that is not copied.
  llvm::function_ref<llvm::Value *(llvm::Type *)> Leaf;
  /// Clones an instruction to where the copy goes.
  llvm::function_ref<llvm::Instruction *(llvm::Instruction &)> Place;
  llvm::DenseMap<llvm::Value *, llvm::Value *> Copies{};

  /// Follows operands to \p Depth. Null if one can be neither copied nor
  /// stood in for.
  llvm::Value *copy(llvm::Value *V, unsigned Depth);
};

} // namespace lanefuzz

#endif
