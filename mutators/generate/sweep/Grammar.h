// The operations that can follow a value of each type.

#ifndef LANEFUZZ_MUTATORS_GENERATE_SWEEP_GRAMMAR_H
#define LANEFUZZ_MUTATORS_GENERATE_SWEEP_GRAMMAR_H

#include "ir/FunctionEditor.h"
#include "mutators/generate/sweep/Form.h"
#include "llvm/IR/IRBuilder.h"
#include <set>

namespace lanefuzz {

/// Writes one function, from its first argument to its result.
struct Pen : llvm::IRBuilder<> {
  explicit Pen(FunctionEditor &Editor)
      : IRBuilder(&Editor.function().front().front()), Editor(Editor) {}

  llvm::Type *type(Form Of) const { return Of.in(Context); }
  llvm::Value *argument(llvm::Type *Ty) { return Editor.addArgument(Ty); }
  llvm::Value *argument(Form Of) { return argument(type(Of)); }

  FunctionEditor &Editor;
  /// The value so far, and the one before it.
  llvm::Value *Last = nullptr, *Earlier = nullptr;
};

/// One operation on the value so far, with its other operands chosen.
struct Move {
  Form Result;
  std::function<llvm::Value *(Pen &)> Write;
};

/// An operation on two values of one type.
struct Join {
  Form Result;
  std::function<llvm::Value *(Pen &, llvm::Value *, llvm::Value *)> Write;
};

struct Grammar {
  /// Those that follow a value of \p Of, which was made from one of \p Earlier.
  std::vector<Move> movesOf(Form Of, Form Earlier = {}) const;
  std::vector<Join> joinsOf(Form Of) const;

  /// No move leads to another.
  std::set<Form> Forms;
  /// Adds the rarer operations, and every constant at the edges of a type.
  bool IsFull = false;
  /// Adds large copies, and calls that run out of registers.
  bool HasLimits = false;
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_GENERATE_SWEEP_GRAMMAR_H
