// Replays a finding on the compiler that is tested now.

#ifndef LANEFUZZ_TRIAGE_VERSIONS_RETEST_H
#define LANEFUZZ_TRIAGE_VERSIONS_RETEST_H

#include "oracles/Diagnosis.h"
#include "oracles/Toolchain.h"
#include "store/Ledger.h"

namespace lanefuzz {

struct Retested {
  RetestOutcome Outcome = RetestOutcome::CannotTell;
  std::string Detail;
};

/// As much of the failure as \p Record holds.
Diagnosis recordedFailure(const Finding &Record);

/// A finding passes only if its original input does too, since a reduced one
/// may miss a partial fix.
Retested retest(const Finding &Record, const Ledger &Store,
                const Toolchain &Tools);

/// Makes \p Outcome count toward the status of the finding \p Id.
void noteRetest(RunRecord &Run, const std::string &Id, RetestOutcome Outcome);

} // namespace lanefuzz

#endif
