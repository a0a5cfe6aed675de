// Takes a failure to a finding that is ready to file.

#ifndef LANEFUZZ_TRIAGE_TRIAGER_H
#define LANEFUZZ_TRIAGE_TRIAGER_H

#include "triage/Failure.h"
#include "triage/Ledger.h"
#include "triage/Llc.h"

namespace lanefuzz {

class Triager {
public:
  /// \p Baseline is an older or unpatched llc to compare with.
  Triager(const Ledger &Book, Judge &Court,
          std::optional<Llc> Baseline = std::nullopt);

  /// Tries \p Seen with llc and records it, unless the ledger has its signature
  /// with as good an input. Returns whether it now needs refine().
  absl::StatusOr<bool> record(const Failure &Seen);

  /// Reduces a recorded finding, confirms it again, finds its scope and its
  /// priority, and writes its report. False if a stop request came first.
  absl::StatusOr<bool> refine(llvm::StringRef Id, absl::Time Deadline);

  bool hasBaseline() const { return Baseline.has_value(); }
  /// Tries \p Seen on the baseline, and returns a word of namespace baseline. A
  /// regression takes the place of an older input with the same signature,
  /// which then needs refine().
  absl::StatusOr<llvm::StringRef> compareWithBaseline(const Failure &Seen);

private:
  llvm::StringRef confirm(const Failure &Seen);
  absl::Status replace(Finding &Record, const Failure &Seen);
  absl::Status publish(const Finding &Record, const Program &P) const;

  const Ledger &Book;
  Judge &Court;
  std::optional<Llc> Own;
  std::optional<Llc> Baseline;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_TRIAGER_H
