// The rules on the types of intrinsics that the language reference has, and
// LLVM's verifier takes for granted.

#ifndef LANEFUZZ_IR_INTRINSICSHAPES_H
#define LANEFUZZ_IR_INTRINSICSHAPES_H

#include "support/Status.h"

#include "llvm/IR/Function.h"

namespace lanefuzz {

/// Fails if \p F is an intrinsic with a vector where a scalar belongs, or with
/// the wrong lanes. Safe to call before the verifier.
absl::Status checkIntrinsicShape(const llvm::Function &F);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_INTRINSICSHAPES_H
