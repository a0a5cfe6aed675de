// Where a campaign keeps its state, as plain files. docs/work-directory.md
// describes them.

#ifndef LANEFUZZ_STORE_WORKDIRECTORY_H
#define LANEFUZZ_STORE_WORKDIRECTORY_H

#include "ir/Input.h"
#include "support/FileLock.h"

#include <string>
#include <vector>

namespace lanefuzz {

class WorkDirectory {
public:
  static constexpr unsigned FormatVersion = 2;

  /// For reading. Fails unless \p Path is a work directory, all of whose
  /// records can be opened.
  static absl::StatusOr<WorkDirectory> open(const std::string &Path);
  /// For writing. Creates it if need be, and fails if another command is
  /// writing to it. The claim ends with the last copy of the result.
  static absl::StatusOr<WorkDirectory> claim(const std::string &Path);

  const std::string &root() const { return Root; }
  std::string path(const llvm::Twine &Relative) const {
    return (Root + "/" + Relative).str();
  }

  /// Where \p In is or would be stored. The name depends on its flags and its
  /// module, not on its origin.
  std::string corpusPath(const Input &In) const;
  /// Stores an input whose module is bitcode, unless it is there already.
  absl::Status addToCorpus(const Input &In) const;
  std::vector<std::string> corpusFiles() const;
  /// The same for a failure that has yet to be judged.
  std::string pendingPath(const Input &In) const;
  absl::Status addToPending(const Input &In) const {
    return writeFile(pendingPath(In), In.encode());
  }

private:
  absl::Status markCurrent() const;
  explicit WorkDirectory(std::string Root) : Root(std::move(Root)) {}

  std::string Root;
  std::shared_ptr<FileLock> Claim;
};

} // namespace lanefuzz

#endif // LANEFUZZ_STORE_WORKDIRECTORY_H
