// The shape that a piece of LLVM's source seems to look for. A combine tests
// its node first, and then the operands, so the order of its tests is a chain.

#ifndef LANEFUZZ_MUTATORS_GENERATE_SKETCH_H
#define LANEFUZZ_MUTATORS_GENERATE_SKETCH_H

#include "mutators/Mutation.h"

namespace lanefuzz {

struct Sketch {
  struct Step {
    /// For buildNamed().
    std::vector<std::string> Names;
    /// The code asks for it twice in a row.
    bool IsDoubled = false;
  };
  /// The result comes first.
  std::vector<Step> Steps;
  /// The numbers in the code, and the widths of the integers that it names.
  std::vector<uint64_t> Numbers, Widths;

  /// A pattern of TableGen spells out all of its shape.
  struct Term {
    /// For buildNamed(). A term with none stands for its first operand, or for
    /// an argument.
    std::vector<std::string> Names;
    /// As TableGen spells it, such as "nxv4i32", or nothing.
    std::string Type;
    /// Arguments with one name are the same.
    std::string Argument;
    bool IsConstant = false;
    std::optional<int64_t> Number;
    std::vector<Term> Operands;
  };
  std::optional<Term> Whole;
};

/// Writes a part of one of the sketches into an empty function.
bool writeSketch(MutationContext &C);

/// \p Ty serves where \p Whole names no type.
llvm::Value *writeTerm(Builder &B, const Sketch::Term &Whole, llvm::Type *Ty);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_GENERATE_SKETCH_H
