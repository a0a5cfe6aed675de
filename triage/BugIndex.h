// The findings of a ledger by their keys, kept up with other processes.

#ifndef LANEFUZZ_TRIAGE_BUGINDEX_H
#define LANEFUZZ_TRIAGE_BUGINDEX_H

#include "store/Ledger.h"

namespace lanefuzz {

class BugIndex {
public:
  explicit BugIndex(const Ledger &Store) : Store(Store) {}

  /// The findings with \p Key, those that are confirmed and reduced first.
  std::vector<Finding> membersOf(llvm::StringRef Key);
  /// Call this when a finding has changed.
  void forget(llvm::StringRef Id) { ById.erase(Id.str()); }

private:
  const Ledger &Store;
  std::map<std::string, Finding> ById;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BUGINDEX_H
