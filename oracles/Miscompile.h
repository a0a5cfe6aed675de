// Turns what an execution did into a verdict and a signature.

#ifndef LANEFUZZ_ORACLES_MISCOMPILE_H
#define LANEFUZZ_ORACLES_MISCOMPILE_H

#include "execution/Executor.h"
#include "oracles/Verdict.h"

#include <set>

namespace lanefuzz {

/// A miscompile, or Ok with the cause if \p P was declined. The signature names
/// the operations of P, so it names the bug only once P has been reduced.
Diagnosis
diagnoseExecution(const Program &P,
                  const absl::StatusOr<std::optional<Mismatch>> &Result);

/// Whether \p P holds all the operations and kinds of type that \p Signature
/// names, and so is likely to be that miscompile again.
bool mayBeMiscompile(const Program &P, llvm::StringRef Signature);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLES_MISCOMPILE_H
