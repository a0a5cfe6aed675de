// Locks that the kernel drops when their holders die, so that none is ever
// stale.

#ifndef LANEFUZZ_SUPPORT_FILELOCK_H
#define LANEFUZZ_SUPPORT_FILELOCK_H

#include "support/Status.h"

#include <optional>
#include <utility>

namespace lanefuzz {

/// Held until it is destroyed, by this process and by those it has forked.
class FileLock {
public:
  /// Creates \p Path if need be, and waits for its lock.
  static absl::StatusOr<FileLock> take(const std::string &Path);
  /// The same, but gives nothing if another process holds it.
  static absl::StatusOr<std::optional<FileLock>>
  tryTake(const std::string &Path);

  FileLock(FileLock &&Other) noexcept
      : Descriptor(std::exchange(Other.Descriptor, -1)) {}
  ~FileLock();

private:
  explicit FileLock(int Descriptor) : Descriptor(Descriptor) {}
  static absl::StatusOr<std::optional<FileLock>> lock(const std::string &Path,
                                                      int How);

  int Descriptor;
};

} // namespace lanefuzz

#endif
