// What the reference leaves alone, whichever operations are used.

#ifndef LANEFUZZ_EXECUTION_REFERENCE_LIMITS_H
#define LANEFUZZ_EXECUTION_REFERENCE_LIMITS_H

#include "support/Status.h"
#include "llvm/IR/Function.h"

namespace lanefuzz {

/// Marks a function that was written to answer one call. It may name what that
/// call passes as variadic arguments.
constexpr llvm::StringLiteral StandInAttribute = "lanefuzz-stand-in";

/// What such a function calls in the guest. It has no effect that IR can see.
constexpr llvm::StringLiteral HostileRoutine = "lanefuzz_callee";

/// Declines a type, a constant or a kind of call that the
/// evaluator does not model.
absl::Status checkWithinLimits(const llvm::Function &F);

/// The mode that the constrained operations of \p M say they run in, which is
/// dynamic if any will do. Declines if they disagree.
absl::StatusOr<llvm::RoundingMode> roundingModeOf(const llvm::Module &M);

} // namespace lanefuzz

#endif
