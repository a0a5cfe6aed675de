// What a statement of TableGen selects, and from what.

#ifndef LANEFUZZ_FUZZERS_AIM_PATTERNS_H
#define LANEFUZZ_FUZZERS_AIM_PATTERNS_H

#include "mutators/generate/Sketch.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace lanefuzz {

/// A def, a defm, or the heading of a class or a multiclass.
struct TableStatement {
  llvm::StringRef Keyword, Name, Text;
  /// The class or multiclass that it is part of.
  llvm::StringRef Owner;

  /// Whether it only gives a name to a node, a type or a feature.
  bool isDeclaration() const;
  /// Its start, on one line.
  std::string summary() const;
};
std::vector<TableStatement> statementsOf(llvm::StringRef Text);

/// Nodes are spelt as in C++: "ISD::OR" or "Intrinsic::riscv_vadd".
struct Selection {
  /// How the names of the instructions start.
  std::vector<std::string> Instructions;
  /// All the nodes that it may match, the outermost first.
  std::vector<std::string> Nodes;
  /// For a plain pattern, those that it may be selected for, and those that it
  /// needs.
  std::vector<std::string> Roots, Needed;
  /// And what it matches. The names of each term are those of nodes.
  std::optional<Sketch::Term> Shape;
};

/// Follows the names in \p Statement through \p Tables, the texts of TableGen
/// files. Without those, nodes are guessed from their names.
/// \p IsInstruction is asked whether an instruction starts with a word.
Selection selectionOf(const TableStatement &Statement,
                      llvm::ArrayRef<llvm::StringRef> Tables,
                      llvm::function_ref<bool(llvm::StringRef)> IsInstruction);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_AIM_PATTERNS_H
