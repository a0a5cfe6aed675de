// The list that every view leads with.

#ifndef LANEFUZZ_REPORT_SHORTLIST_H
#define LANEFUZZ_REPORT_SHORTLIST_H

#include "triage/list/History.h"

namespace lanefuzz {

struct ShortList {
  static constexpr size_t DefaultTop = 20;

  /// \p Entries are in order of rank, and must outlive the result.
  explicit ShortList(llvm::ArrayRef<Entry> Entries, size_t Top = DefaultTop);

  /// Such as "And 31 more: 9 medium, 20 low, 2 fixed."
  std::string describeRest() const;
  /// Such as "sin, cos on scalable vectors".
  static std::string describeGap(const Entry &Gap);

  /// Of related bugs, only the first is in Leading.
  std::vector<const Entry *> Leading, Rest;
  /// By the id of one that leads, those that stand beside it.
  std::map<std::string, std::vector<const Entry *>> Beside;
  /// The open gaps, by backend, unless there is nothing else. Of related ones
  /// it has the first.
  std::map<llvm::StringRef, std::vector<const Entry *>> Gaps;
};

} // namespace lanefuzz

#endif
