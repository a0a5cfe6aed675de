// Edits a function whose signature follows from its body.

#ifndef LANEFUZZ_IR_FUNCTIONEDITOR_H
#define LANEFUZZ_IR_FUNCTIONEDITOR_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

#include <memory>

namespace lanefuzz {

class FunctionEditor {
public:
  /// Whether \p F has a body, and no caller that a new signature would break.
  static bool canEdit(const llvm::Function &F);
  /// Adds `void @f()`, which only returns.
  static llvm::Function &createEmpty(llvm::Module &M);

  explicit FunctionEditor(llvm::Function &F) : F(&F) {}
  ~FunctionEditor();
  FunctionEditor(const FunctionEditor &) = delete;
  FunctionEditor &operator=(const FunctionEditor &) = delete;

  llvm::Function &function() const { return *F; }

  /// A value that finish() turns into a parameter.
  llvm::Argument *addArgument(llvm::Type *Ty);
  /// Has finish() remove a parameter that is not used.
  void dropArgument(llvm::Argument &Unused) { Dropped.insert(&Unused); }
  /// Has finish() add `...` after the parameters.
  void makeVariadic() { IsVariadic = true; }
  /// The parameters, old and new.
  llvm::SmallVector<llvm::Argument *> arguments() const;

  /// The only return, or null if there are several or none.
  llvm::ReturnInst *soleReturn() const;
  /// Makes the only return give \p Result, or nothing if that is null.
  void setResult(llvm::Value *Result);

  /// Gives the function the signature that its body needs. This replaces the
  /// function and its arguments, but not its instructions.
  void finish(bool KeepUnusedArguments);

private:
  llvm::Function *F;
  bool IsVariadic = F->isVarArg();
  llvm::SmallVector<std::unique_ptr<llvm::Argument>> Added;
  llvm::SmallPtrSet<llvm::Argument *, 4> Dropped;
};

/// Gives \p F and its calls the calling convention \p Convention.
void setConvention(llvm::Function &F, llvm::CallingConv::ID Convention);

/// Erases the declarations that nothing uses.
void dropUnusedDeclarations(llvm::Module &M);

/// Erases the instructions that have no effect and whose results are not used.
void dropDeadCode(llvm::Function &F);

/// Whether an argument, a phi or a stored value can have the type \p Ty.
bool isDataType(llvm::Type *Ty);

/// Whether \p Operand can be any value of its type, and not only a constant.
bool acceptsAnyValue(const llvm::Use &Operand);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_FUNCTIONEDITOR_H
