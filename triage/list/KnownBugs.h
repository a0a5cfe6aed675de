// A user's list of bugs that they do not want to hear of again.

#ifndef LANEFUZZ_TRIAGE_LIST_KNOWNBUGS_H
#define LANEFUZZ_TRIAGE_LIST_KNOWNBUGS_H

#include "store/Finding.h"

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

  /// The list for a work directory that \p Has some ids. Format 1 made ids from
  /// signatures, so one that it lacks stands for its signature.
  KnownBugs amongIds(llvm::function_ref<bool(llvm::StringRef)> Has) const;

  /// The note of the first line that mutes \p Record, which may be empty.
  std::optional<std::string> noteFor(const Finding &Record) const;

private:
  struct Mute {
    std::string Exact;
    std::shared_ptr<RE2> Pattern;
    std::string Note;
    bool MayBeOfSignature = false;
  };
  std::vector<Mute> Mutes;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_LIST_KNOWNBUGS_H
