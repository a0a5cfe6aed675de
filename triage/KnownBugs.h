// A user's list of bugs that they do not want to hear of again.

#ifndef LANEFUZZ_TRIAGE_KNOWNBUGS_H
#define LANEFUZZ_TRIAGE_KNOWNBUGS_H

#include "triage/Finding.h"

#include <memory>
#include <optional>
#include <re2/re2.h>

namespace lanefuzz {

class KnownBugs {
public:
  /// Each line holds an id, a signature or a /pattern/, and then perhaps a note
  /// after " #". Errors name the line.
  static absl::StatusOr<KnownBugs> parse(llvm::StringRef Text);
  /// An empty \p Path gives an empty list.
  static absl::StatusOr<KnownBugs> load(const std::string &Path);

  /// The note of the first line that mutes \p Record, which may be empty.
  std::optional<std::string> noteFor(const Finding &Record) const;

private:
  struct Line {
    std::string Exact;
    std::shared_ptr<RE2> Pattern;
    std::string Note;
  };
  std::vector<Line> Lines;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_KNOWNBUGS_H
