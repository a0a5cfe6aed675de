// Turns the log of a compile into a verdict and a signature.

#ifndef LANEFUZZ_ORACLES_DIAGNOSE_H
#define LANEFUZZ_ORACLES_DIAGNOSE_H

#include "oracles/Diagnosis.h"

namespace lanefuzz {

/// \p Log is what LLVM printed, with the notes of codegen/Notes.h. This knows
/// nothing of the input, so it cannot tell every misuse from a bug.
Diagnosis diagnose(llvm::StringRef Log);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLES_DIAGNOSE_H
