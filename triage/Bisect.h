// Which versions of llc fail on an input.

#ifndef LANEFUZZ_TRIAGE_BISECT_H
#define LANEFUZZ_TRIAGE_BISECT_H

#include "triage/Failure.h"
#include "triage/Llc.h"

namespace lanefuzz {

struct VersionResult {
  Llc Compiler;
  Llc::Answer Answer;
};

/// Tries \p Subject, which need not fail on the linked LLVM, on each compiler.
/// The results are oldest first; equal versions stay in the order given.
std::vector<VersionResult>
bisect(const Failure &Subject, std::vector<Llc> Compilers, Executor &Emulators);

/// Whether a version passes and a later one fails, as does the last that can
/// tell.
bool isRegression(llvm::ArrayRef<VersionResult> Results);

/// A sentence on what the results amount to.
std::string conclude(llvm::ArrayRef<VersionResult> Results);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BISECT_H
