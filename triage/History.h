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

/// One bug.
struct Entry {
  /// Its most pressing finding, under the id and the signature of its first.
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
  /// The files of that finding.
  std::string Reproducer, CReproducer;
  /// All of its findings, and their reproducers.
  std::vector<Finding> Members;
  std::vector<std::string> Variants;
  /// The id that the most pressing one has itself.
  std::string ShownId;
  /// The newest other compiler that could tell, and what it said.
  std::string NewestLlvm;
  RetestOutcome OnNewest = RetestOutcome::CannotTell;

  /// Whether it is confirmed, and neither fixed nor muted.
  bool isOpen() const {
    return Record.isConfirmed() && Status != FindingStatus::Fixed &&
           Status != FindingStatus::Muted;
  }
  bool isGap() const {
    return Record.Reach == ReachKind::Gap && !Record.isRegression();
  }
  bool answersTo(llvm::StringRef Id) const;
};

/// One entry for each bug, the most pressing first.
std::vector<Entry> listEntries(std::vector<Finding> Findings,
                               llvm::ArrayRef<RunRecord> Runs,
                               const KnownBugs &Known,
                               llvm::ArrayRef<Remark> Remarks = {});
/// \p Current takes the place of what is stored of that run.
std::vector<Entry> listEntries(const Ledger &Store, const KnownBugs &Known = {},
                               const RunRecord *Current = nullptr);

/// The entry that \p Id, or the start of one, names.
absl::StatusOr<Entry> findEntry(llvm::ArrayRef<Entry> Entries,
                                llvm::StringRef Id);

/// The line of `findings --json`.
llvm::json::Value toJSON(const Entry &Each);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_HISTORY_H
