// Which versions of llc fail on an input.

#ifndef LANEFUZZ_TRIAGE_VERSIONS_BISECT_H
#define LANEFUZZ_TRIAGE_VERSIONS_BISECT_H

#include "oracles/SecondOpinion.h"
#include "triage/Failure.h"

namespace lanefuzz {

struct VersionResult {
  CompilerIdentity Compiler;
  Opinion Answer;
};

/// A compiler, and the input as it would get it: C becomes other IR in each
/// version. An error is why it cannot be had.
struct Contender {
  std::shared_ptr<Compiler> Llc;
  absl::StatusOr<Program> P;
};

/// Tries each. \p Expected need not be a failure. The results are oldest first;
/// equal versions stay in the order given.
std::vector<VersionResult> bisect(const Diagnosis &Expected,
                                  std::vector<Contender> Contenders,
                                  const Toolchain &Tools);

/// Whether a version passes and a later one fails, as does the last that can
/// tell.
bool isRegression(llvm::ArrayRef<VersionResult> Results);

/// A sentence on what the results amount to.
std::string conclude(llvm::ArrayRef<VersionResult> Results);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_VERSIONS_BISECT_H
