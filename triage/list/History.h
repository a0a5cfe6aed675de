// The list that a user sees. Statuses and totals are never stored: they follow
// from the records, so merging work directories cannot get them wrong.

#ifndef LANEFUZZ_TRIAGE_LIST_HISTORY_H
#define LANEFUZZ_TRIAGE_LIST_HISTORY_H

#include "store/Ledger.h"
#include "triage/list/KnownBugs.h"

namespace lanefuzz {

enum class FindingStatus : uint8_t { New, Known, Fixed, Reopened, Muted };
constexpr auto namesOf(FindingStatus) {
  return std::array{"new", "known", "fixed", "reopened", "muted"};
}

/// One bug.
struct Entry {
  /// Its most pressing finding, under the bug's id.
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

  /// The ids of the bugs that look like it, the most pressing first.
  std::vector<std::string> Related;
  /// Where it is filed or fixed, each with "open", "closed" or nothing.
  std::map<std::string, std::string> Issues;

  /// Whether an issue is known of it that has not been closed.
  bool isFiled() const {
    return llvm::any_of(
        Issues, [](const auto &Each) { return Each.second != "closed"; });
  }
  /// Whether it is confirmed, and neither fixed nor muted.
  bool isOpen() const {
    return Record.isConfirmed() && Status != FindingStatus::Fixed &&
           Status != FindingStatus::Muted;
  }
  bool isGap() const {
    return Record.Reach.Kind == ReachKind::Gap && !Record.isRegression();
  }
  bool answersTo(llvm::StringRef Id) const;
  /// This bug as its finding number \p Index shows it, under that one's id.
  Entry asShownBy(size_t Index) const;
};

/// One entry for each bug, the most pressing first.
std::vector<Entry> listEntries(std::vector<Finding> Findings,
                               llvm::ArrayRef<RunRecord> Runs,
                               const KnownBugs &Known,
                               llvm::ArrayRef<Remark> Remarks = {});
/// \p Current takes the place of what is stored of that run. What was excused
/// is left out.
std::vector<Entry> listEntries(const Ledger &Store, const KnownBugs &Known = {},
                               const RunRecord *Current = nullptr);

/// One entry for each kind of failure that was excused.
std::vector<Entry> listExcused(const Ledger &Store);

/// The entry that \p Id, or the start of one, names. The id of a variant gives
/// the bug as that shows it.
absl::StatusOr<Entry> findEntry(llvm::ArrayRef<Entry> Entries,
                                llvm::StringRef Id);

/// The line of `findings --json`.
llvm::json::Value toJSON(const Entry &Each);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_LIST_HISTORY_H
