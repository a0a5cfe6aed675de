// Stores findings and runs in a work directory.

#ifndef LANEFUZZ_STORE_LEDGER_H
#define LANEFUZZ_STORE_LEDGER_H

#include "store/Finding.h"
#include "store/Runs.h"
#include "store/WorkDirectory.h"

namespace lanefuzz {

class Ledger {
public:
  explicit Ledger(WorkDirectory Directory) : Directory(std::move(Directory)) {}

  const WorkDirectory &directory() const { return Directory; }
  std::string path(llvm::StringRef Id, llvm::StringRef File) const;

  /// A finding whose reduced files are gone counts as not reduced.
  absl::StatusOr<Finding> find(llvm::StringRef Id) const;
  /// A record that is damaged beyond repair is skipped, with a warning, and
  /// counted in \p Damaged.
  std::vector<Finding> findings(size_t *Damaged = nullptr) const;
  std::vector<RunRecord> runs() const;
  /// Oldest first.
  std::vector<Remark> remarks() const;

  /// Records an observation with its input, all at once. False if another
  /// process has taken its id first.
  absl::StatusOr<bool> create(const Finding &Record,
                              const Program &Original) const;
  /// Lets \p Change edit the record as it is now, and the files beside it,
  /// while no other process can. Returns the result.
  absl::StatusOr<Finding>
  modify(llvm::StringRef Id,
         llvm::function_ref<absl::Status(Finding &)> Change) const;
  /// Gives a finding another id, and keeps the old one working. False if the
  /// new one is taken.
  absl::StatusOr<bool> rename(llvm::StringRef Id, llvm::StringRef NewId) const;
  /// Removes the repeat \p Id, whose ids then stand for the finding \p Kept.
  absl::Status absorb(llvm::StringRef Id, llvm::StringRef Kept) const;
  /// Stores the input named \p Name, "original" or "reduced", as text and as
  /// bitcode.
  absl::Status storeInput(llvm::StringRef Id, llvm::StringRef Name,
                          const Program &P) const;
  /// The caller holds the lock of \p Folder, or is the only one to know it.
  absl::Status storeRecord(llvm::StringRef Folder, const Finding &Record) const;
  absl::Status store(const RunRecord &Record) const;
  absl::Status store(const Remark &Record) const;

  /// The path of the smallest input that shows the bug, with \p Extension.
  std::string reproducer(const Finding &Record,
                         llvm::StringRef Extension = ".ll") const;

private:
  absl::StatusOr<Finding> readOrRestore(llvm::StringRef Id) const;

  WorkDirectory Directory;
};

} // namespace lanefuzz

#endif // LANEFUZZ_STORE_LEDGER_H
