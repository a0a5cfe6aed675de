// Stores findings and runs in a work directory.

#ifndef LANEFUZZ_TRIAGE_LEDGER_H
#define LANEFUZZ_TRIAGE_LEDGER_H

#include "corpus/WorkDirectory.h"
#include "triage/Finding.h"

namespace lanefuzz {

class Ledger {
public:
  explicit Ledger(WorkDirectory Directory) : Directory(std::move(Directory)) {}

  const WorkDirectory &directory() const { return Directory; }
  std::string path(llvm::StringRef Id, llvm::StringRef File) const;

  /// A finding whose reduced files are gone counts as not reduced.
  absl::StatusOr<Finding> find(llvm::StringRef Id) const;
  /// A record that cannot be read is skipped, with a warning.
  std::vector<Finding> findings() const;
  std::vector<RunRecord> runs() const;
  /// Oldest first.
  std::vector<Remark> remarks() const;

  /// Records a finding with its input, all at once. False if another process
  /// has recorded it first.
  absl::StatusOr<bool> create(const Finding &Record,
                              const Program &Original) const;
  /// Lets \p Change edit the record as it is now, and the files beside it,
  /// while no other process can. Returns the result.
  absl::StatusOr<Finding>
  modify(llvm::StringRef Id,
         llvm::function_ref<absl::Status(Finding &)> Change) const;
  /// Stores the input named \p Name, "original" or "reduced", as text and as
  /// bitcode.
  absl::Status storeInput(llvm::StringRef Id, llvm::StringRef Name,
                          const Program &P) const;
  absl::Status store(const RunRecord &Record) const;
  absl::Status store(const Remark &Record) const;

  /// The path of the smallest input that shows the bug, with \p Extension.
  std::string reproducer(const Finding &Record,
                         llvm::StringRef Extension = ".ll") const;

private:
  WorkDirectory Directory;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_LEDGER_H
