// Takes users' failing inputs into a ledger, as one run.

#ifndef LANEFUZZ_TRIAGE_TRIAGESESSION_H
#define LANEFUZZ_TRIAGE_TRIAGESESSION_H

#include "triage/History.h"
#include "triage/Triager.h"

namespace lanefuzz {

class TriageSession {
public:
  TriageSession(const Ledger &Store, const Toolchain &Tools,
                const TriageOptions &Options, RunRecord Run)
      : Store(Store), Tools(Tools), Triage(Store, Tools, Options),
        HasBaseline(Options.Baseline), Run(std::move(Run)) {}

  /// Counts \p Seen, and records and reduces it if it is new. Returns its id,
  /// or nothing if it was dropped or a stop request came first.
  absl::StatusOr<std::string> add(Failure Seen, absl::Duration MaxReduction);

  /// The entries of the ledger that this run has hit.
  std::vector<Entry> entries(const KnownBugs &Known) const;

private:
  const Ledger &Store;
  const Toolchain &Tools;
  Triager Triage;
  bool HasBaseline;
  RunRecord Run;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_TRIAGESESSION_H
