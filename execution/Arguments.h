// Makes up the values that a function is called with.

#ifndef LANEFUZZ_EXECUTION_ARGUMENTS_H
#define LANEFUZZ_EXECUTION_ARGUMENTS_H

#include "execution/reference/Lanes.h"
#include "support/Random.h"

#include "llvm/IR/Argument.h"

namespace lanefuzz {

/// Draws one set of arguments. The number of the set decides them all, and
/// whether they are mostly edge cases, small numbers or random bits.
class ArgumentSource {
public:
  /// The set whose integers are all 0, which keeps most computed addresses
  /// valid.
  static constexpr unsigned Zeros = 1000;

  ArgumentSource(unsigned Set, unsigned VScale)
      : Set(Set), VScale(VScale), Rng(stableHash(Set, VScale)) {}

  llvm::APInt element(llvm::Type *Ty);
  /// A value for a part of \p Parameter. Where the parameter is a length, an
  /// index, a shift or a divisor, it mostly keeps that use defined.
  Lanes value(const llvm::Argument &Parameter, llvm::Type *Leaf);
  unsigned below(unsigned Limit) { return Rng.below(Limit); }

private:
  llvm::APInt randomBits(unsigned Width);
  llvm::APInt edgeInteger(unsigned Width);
  llvm::APFloat edgeFloat(const llvm::fltSemantics &Format);

  unsigned Set, VScale;
  Random Rng;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_ARGUMENTS_H
