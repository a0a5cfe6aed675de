// What the language reference leaves open about floats, whatever the operation.

#ifndef LANEFUZZ_EXECUTION_REFERENCE_FLOATRULES_H
#define LANEFUZZ_EXECUTION_REFERENCE_FLOATRULES_H

#include "execution/reference/Semantics.h"

namespace lanefuzz {

bool isSignaling(const Lane &Each, llvm::Type *Ty);
/// Marks the NaNs in \p Value as computed.
void openNaNs(Lanes &Value, llvm::Type *Ty, unsigned VScale);

/// What an operation does with a NaN.
enum class NaNUse : uint8_t {
  /// It keeps its bits, or has no floats.
  Moves,
  /// It keeps all but the sign.
  SetsSign,
  /// It gives the same for a signaling one as for a quiet one.
  Inspects,
  /// It may or may not quiet one first, and gives any.
  Computes,
};
/// \p Name is from operationName().
NaNUse useOfNaNs(const llvm::Instruction &I, llvm::StringRef Name);

/// Forgets the lanes of \p Result on which fast-math flags leave LLVM a choice.
void applyFastMath(const Step &S, Lanes &Result);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_REFERENCE_FLOATRULES_H
