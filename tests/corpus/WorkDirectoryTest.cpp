#include "store/WorkDirectory.h"
#include "tests/Fixtures.h"

#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

static int LockError = 0;

/// Stands in for a file system that has no locks, while LockError is set.
extern "C" int flock(int Descriptor, int Operation) noexcept {
  errno = LockError;
  return LockError
             ? -1
             : static_cast<int>(syscall(SYS_flock, Descriptor, Operation));
}

namespace lanefuzz {
namespace {

TEST(WorkDirectory, OnlyALockThatIsHeldMeansInUse) {
  const TemporaryFolder Folder;
  LockError = ENOLCK;
  const std::string Problem =
      messageOf(WorkDirectory::claim(Folder.Path).status());
  LockError = 0;
  EXPECT_THAT(Problem, testing::AllOf(HasSubstr("No locks available"),
                                      Not(HasSubstr("in use"))));

  const WorkDirectory First = must(WorkDirectory::claim(Folder.Path));
  EXPECT_THAT(messageOf(WorkDirectory::claim(Folder.Path).status()),
              HasSubstr("in use"));
}

} // namespace
} // namespace lanefuzz
