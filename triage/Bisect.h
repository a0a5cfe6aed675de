// Which versions of llc fail on an input.

#ifndef LANEFUZZ_TRIAGE_BISECT_H
#define LANEFUZZ_TRIAGE_BISECT_H

#include "oracles/SecondOpinion.h"
#include "triage/Failure.h"

namespace lanefuzz {

struct VersionResult {
  CompilerIdentity Compiler;
  Opinion Answer;
};

/// Tries \p Subject, which need not fail on the linked LLVM, on each compiler.
/// The results are oldest first; equal versions stay in the order given.
std::vector<VersionResult>
bisect(const Failure &Subject, std::vector<std::shared_ptr<Compiler>> Compilers,
       const Toolchain &Tools);

/// Whether a version passes and a later one fails, as does the last that can
/// tell.
bool isRegression(llvm::ArrayRef<VersionResult> Results);

/// A sentence on what the results amount to.
std::string conclude(llvm::ArrayRef<VersionResult> Results);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BISECT_H
