// Takes users' failing inputs into a ledger, as one run.

#ifndef LANEFUZZ_TRIAGE_INTAKE_H
#define LANEFUZZ_TRIAGE_INTAKE_H

#include "triage/History.h"
#include "triage/Triager.h"

namespace lanefuzz {

class Intake {
public:
  Intake(const Ledger &Book, Judge &Court, RunRecord Run,
         std::optional<Llc> Baseline = std::nullopt)
      : Book(Book), Court(Court), Triage(Book, Court, std::move(Baseline)),
        Run(std::move(Run)) {}

  /// Counts \p Seen, and records and reduces it if it is new. Returns its id,
  /// or nothing if a stop request came first.
  absl::StatusOr<std::string> add(Failure Seen, absl::Duration MaxReduction);

  /// The entries of the ledger that this run has hit.
  std::vector<Entry> entries(const KnownBugs &Known) const;

private:
  const Ledger &Book;
  Judge &Court;
  Triager Triage;
  RunRecord Run;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_INTAKE_H
