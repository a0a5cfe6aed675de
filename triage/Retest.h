// Replays a finding on the LLVM that is linked now.

#ifndef LANEFUZZ_TRIAGE_RETEST_H
#define LANEFUZZ_TRIAGE_RETEST_H

#include "oracles/Judge.h"
#include "triage/Ledger.h"

namespace lanefuzz {

struct Retested {
  /// "fails", "fails-differently", "passes" or "cannot-tell".
  llvm::StringRef Outcome;
  std::string Detail;
};

/// Notes the outcome in \p Run. A finding passes only if its original input
/// does too, since a reduced one may miss a partial fix.
Retested retest(const Finding &Record, const Ledger &Book, Judge &Court,
                RunRecord &Run);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_RETEST_H
