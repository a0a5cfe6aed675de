// Which findings turn a command's exit status to 1.

#ifndef LANEFUZZ_CLI_FAILON_H
#define LANEFUZZ_CLI_FAILON_H

#include "cli/Command.h"
#include "triage/list/History.h"

namespace lanefuzz {

class FailOn {
public:
  /// Declares --fail-on and --fail-priority.
  void define(Command &C, bool ReviewsPatches = false);

  /// Judges the latest batch of runs, and names the findings that count. Muted
  /// and unconfirmed ones never do.
  int statusFor(llvm::ArrayRef<Entry> Entries,
                bool IsInconclusive = false) const;

  bool asksFor(llvm::StringRef Kind) const {
    return llvm::is_contained(Kinds, Kind);
  }

private:
  std::vector<std::string> Kinds;
  std::string LeastPriority = "low";
};

} // namespace lanefuzz

#endif // LANEFUZZ_CLI_FAILON_H
