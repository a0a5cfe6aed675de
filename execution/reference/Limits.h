// What the reference leaves alone, whichever operations are used.

#ifndef LANEFUZZ_EXECUTION_REFERENCE_LIMITS_H
#define LANEFUZZ_EXECUTION_REFERENCE_LIMITS_H

#include "absl/status/status.h"
#include "llvm/IR/Function.h"

namespace lanefuzz {

/// Fails, with a short cause, on a type, a constant, or a promise in attributes
/// or metadata that the evaluator does not model.
absl::Status checkWithinLimits(const llvm::Function &F);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_REFERENCE_LIMITS_H
