// The list that a user sees. Statuses and totals are never stored: they follow
// from the records, so merging work directories cannot get them wrong.

#ifndef LANEFUZZ_TRIAGE_HISTORY_H
#define LANEFUZZ_TRIAGE_HISTORY_H

#include "triage/KnownBugs.h"
#include "triage/Ledger.h"

namespace lanefuzz {

enum class FindingStatus : uint8_t { New, Known, Fixed, Reopened, Muted };
constexpr auto namesOf(FindingStatus) {
  return std::array{"new", "known", "fixed", "reopened", "muted"};
}

struct Entry {
  Finding Record;
  FindingStatus Status = FindingStatus::New;
  int64_t Hits = 0;
  /// Whether the latest batch of runs hit it, and found it to be a regression.
  bool SeenInLatest = false;
  bool RegressedInLatest = false;
  /// Whether the latest batch is the one in which it stopped failing.
  bool FixedInLatest = false;
  std::string FirstSeen, FirstLlvm, LastSeen, LastLlvm;
  /// Why it is muted.
  std::string Note;
  std::string Reproducer;
  /// Findings that reduce to the same input, and are counted in this one.
  std::vector<Finding> Merged;

  bool answersTo(llvm::StringRef Id) const;
};

/// One entry for each bug, the most pressing first.
std::vector<Entry> listEntries(std::vector<Finding> Findings,
                               llvm::ArrayRef<RunRecord> Runs,
                               const KnownBugs &Known);
std::vector<Entry> listEntries(const Ledger &Store,
                               const KnownBugs &Known = {});

/// The line of `findings --json`.
llvm::json::Value toJSON(const Entry &Each);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_HISTORY_H
