// Takes users' failing inputs into a ledger, as one run.

#ifndef LANEFUZZ_TRIAGE_TRIAGESESSION_H
#define LANEFUZZ_TRIAGE_TRIAGESESSION_H

#include "triage/Triager.h"
#include "triage/list/History.h"

namespace lanefuzz {

class TriageSession {
public:
  TriageSession(const Ledger &Store, const Toolchain &Tools,
                const TriageOptions &Options, RunRecord Run)
      : Store(Store), Tools(Tools), Triage(Store, Tools, Options),
        Run(std::move(Run)) {
    this->Run.Llvm = Tools.Tested.identity().Version;
  }

  /// Counts \p Seen, and records and reduces it unless it is a repeat. Returns
  /// an id of its bug, or nothing if it is excused, llc does not show it, or a
  /// stop request came first.
  absl::StatusOr<std::string> add(Failure Seen, absl::Duration MaxReduction);

  /// The entries of the ledger that this run has hit.
  std::vector<Entry> entries(const KnownBugs &Known) const;

private:
  /// Keeps a user's C, which may prove what no written file could.
  absl::Status attachSource(const std::string &Id,
                            llvm::StringRef Source) const;
  const Ledger &Store;
  const Toolchain &Tools;
  Triager Triage;
  RunRecord Run;
  bool HasFollowed = false;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_TRIAGESESSION_H
