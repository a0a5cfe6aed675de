// Writes the arithmetic of a generic DAG node as a function in IR.

#ifndef LANEFUZZ_TRIAGE_BLAME_NODEIR_H
#define LANEFUZZ_TRIAGE_BLAME_NODEIR_H

#include "llvm/IR/Module.h"

namespace lanefuzz {

struct NodeForm {
  /// In lower case.
  llvm::StringRef Name;
  /// Which result is wanted, and its type.
  unsigned Result;
  llvm::Type *Ty;
  llvm::ArrayRef<std::string> Traits;
  llvm::Type *FirstResult = nullptr;
  /// The operands that hold values, and the others: such as "setlt", and a
  /// type.
  llvm::SmallVector<llvm::Type *> Operands;
  llvm::StringRef Condition;
  llvm::Type *NamedType = nullptr;
};

/// Adds the function to \p M, which is empty. It takes the operands. False if
/// the node is not known, or its types are not those of the IR.
bool writeAsIr(const NodeForm &Node, llvm::Module &M);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_NODEIR_H
