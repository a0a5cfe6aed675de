#include "support/FileLock.h"

#include "llvm/Support/Errno.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<std::optional<FileLock>> FileLock::lock(const std::string &Path,
                                                       int How) {
  FileLock Lock(open(Path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (Lock.Descriptor < 0)
    return failure(Path + ": cannot be written: " + sys::StrError());
  if (sys::RetryAfterSignal(-1, flock, Lock.Descriptor, How) == 0)
    return std::optional(std::move(Lock));
  if (errno == EWOULDBLOCK)
    return std::nullopt;
  return failure(Path + ": cannot be locked: " + sys::StrError());
}

absl::StatusOr<FileLock> FileLock::take(const std::string &Path) {
  LET_OR_RETURN(Lock, lock(Path, LOCK_EX));
  return std::move(*Lock);
}

absl::StatusOr<std::optional<FileLock>>
FileLock::tryTake(const std::string &Path) {
  return lock(Path, LOCK_EX | LOCK_NB);
}

FileLock::~FileLock() {
  if (Descriptor >= 0)
    close(Descriptor);
}

} // namespace lanefuzz
