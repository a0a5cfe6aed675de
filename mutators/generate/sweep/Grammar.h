// The operations that can follow a value of each type.

#ifndef LANEFUZZ_MUTATORS_GENERATE_SWEEP_GRAMMAR_H
#define LANEFUZZ_MUTATORS_GENERATE_SWEEP_GRAMMAR_H

#include "ir/FunctionEditor.h"
#include "mutators/generate/sweep/Form.h"
#include "targets/Machine.h"
#include "llvm/IR/IRBuilder.h"
#include <map>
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

/// A call that passes so many integers, and then the value so many times. After
/// integers, those are other arguments, so the caller runs out of registers
/// too.
struct CallShape {
  llvm::CallingConv::ID Convention = llvm::CallingConv::C;
  /// Of the callee, or nothing.
  std::string Attribute;
  unsigned Integers = 0, Copies = 1;

  auto operator<=>(const CallShape &) const = default;
};

/// The types that \p Target can compile, of \p Elements and \p Lanes, up to \p
/// MaxBits.
std::set<Form> formsOf(const Machine &Target, llvm::ArrayRef<Form> Elements,
                       llvm::ArrayRef<unsigned> Lanes, unsigned MaxBits);
std::vector<Form> everydayElements();

class Grammar {
public:
  /// The one with these members. It lasts as long as the process.
  static const Grammar &of(std::set<Form> Forms, bool IsFull = false,
                           std::vector<CallShape> Calls = {});
  /// On everyday types of up to 512 bits.
  static const Grammar &everyday(const Machine &Target);

  /// Those that follow a value of \p Of, which was made from one of \p Earlier.
  llvm::ArrayRef<Move> movesOf(Form Of, Form Earlier = {}) const;
  std::vector<Join> joinsOf(Form Of) const;
  /// The branches that need no comparison of their own: on a bit, on the sign,
  /// and on zero.
  std::vector<Move> branchesOf(Form Of) const;
  /// The first moves that give a \p Result, each with the type that it starts
  /// from.
  llvm::ArrayRef<std::pair<Form, const Move *>> producersOf(Form Result) const;

  /// No move leads to another.
  std::set<Form> Forms;
  /// Adds the rarer operations, and every constant at the edges of a type.
  bool IsFull = false;
  /// If there are any, the only moves are these and copies of memory.
  std::vector<CallShape> Calls;

private:
  mutable std::map<std::pair<Form, Form>, std::vector<Move>> Moves;
  mutable std::map<Form, std::vector<std::pair<Form, const Move *>>> Producers;
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_GENERATE_SWEEP_GRAMMAR_H
