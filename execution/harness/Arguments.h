// Makes up the values that a function is called with.

#ifndef LANEFUZZ_EXECUTION_HARNESS_ARGUMENTS_H
#define LANEFUZZ_EXECUTION_HARNESS_ARGUMENTS_H

#include "execution/harness/Aims.h"
#include "execution/reference/Lanes.h"
#include "support/Random.h"

namespace lanefuzz {

/// Draws one set of arguments. The number of the set decides them all.
class ArgumentSource {
public:
  /// The set whose integers are all 0, which keeps most computed addresses
  /// valid.
  static constexpr unsigned Zeros = 100000;

  /// The sets that aim at what \p Wanted compares and converts. The numbers
  /// below Zeros mix all kinds of value.
  static std::vector<unsigned> aimedSets(const Aims &Wanted);
  /// The set that steered inputs are laid over, each time that they come round
  /// again.
  static unsigned setBehindGuard(const Aims &Wanted, unsigned Round);

  /// Some of those are not only drawn: their pointers lead to exact memory, or
  /// their inputs are solved for. Gives which, and the number of the set among
  /// its kind.
  enum class Special : uint8_t { None, Placed, Steered };
  static std::pair<Special, unsigned> specialSetOf(unsigned Set);

  ArgumentSource(const Aims &Wanted, unsigned Set, unsigned VScale);

  llvm::APInt element(llvm::Type *Ty);
  /// A value for a part of \p Parameter. Where the parameter is a length, an
  /// index, a shift or a divisor, it mostly keeps that use defined.
  Lanes value(const llvm::Argument &Parameter, llvm::Type *Leaf);
  unsigned below(unsigned Limit) { return Rng.below(Limit); }
  llvm::APInt randomBits(unsigned Width);

private:
  enum class Style : uint8_t {
    Small,
    Edge,
    Any,
    Mixed,
    /// The program's constants and their neighbours, and other arguments again.
    Near,
    /// Floats that are small whole numbers.
    Whole,
    /// Just beside a tie of a narrower format, so that rounding twice goes
    /// wrong.
    Tie,
    /// One NaN among ordinary floats, and zeros of either sign.
    NaN,
    Zero,
    /// Two floats whose product is a tie, and a third that is far smaller.
    Fused,
    /// These are drawn as the usual ones are. See Special.
    Placed,
    Steered,
  };

  llvm::APInt integer(unsigned Width, Style Kind);
  llvm::APFloat real(const llvm::fltSemantics &Format, Style Kind);
  llvm::APInt edgeInteger(unsigned Width);
  llvm::APFloat edgeFloat(const llvm::fltSemantics &Format);
  llvm::APInt nearConstant(unsigned Width);
  llvm::APInt besideTie(unsigned Digits);

  const Aims &Wanted;
  unsigned Set, VScale;
  Style Chosen;
  Random Rng;
  /// What has been drawn, and how far back the same lane of the last value is.
  std::vector<llvm::APInt> Drawn;
  unsigned Stride = 1, FloatsDrawn = 0;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_HARNESS_ARGUMENTS_H
