#include "support/Shared.h"

#include "llvm/ADT/Twine.h"

#include <algorithm>
#include <cstring>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

static size_t checked(ssize_t Result) {
  if (Result < 0)
    report_fatal_error(Twine("cannot use a file in memory: ") + strerror(errno),
                       false);
  return Result;
}

MemoryFile::MemoryFile() : Descriptor(memfd_create("lanefuzz", MFD_CLOEXEC)) {
  checked(Descriptor);
}

MemoryFile::~MemoryFile() { close(Descriptor); }

void MemoryFile::assign(StringRef Contents) const {
  checked(ftruncate(Descriptor, static_cast<off_t>(Contents.size())));
  for (size_t Done = 0; Done < Contents.size();)
    Done += checked(pwrite(Descriptor, Contents.data() + Done,
                           Contents.size() - Done, static_cast<off_t>(Done)));
  checked(lseek(Descriptor, 0, SEEK_SET));
}

std::string MemoryFile::contents(size_t MaxBytes) const {
  struct stat Status = {};
  checked(fstat(Descriptor, &Status));
  const size_t Size = Status.st_size;
  std::string Contents(std::min(Size, MaxBytes), '\0');
  for (size_t Done = 0; Done < Contents.size();) {
    const size_t Left = Contents.size() - Done;
    const size_t Read = checked(pread(Descriptor, Contents.data() + Done, Left,
                                      static_cast<off_t>(Size - Left)));
    if (Read == 0)
      break;
    Done += Read;
  }
  return Contents;
}

} // namespace lanefuzz
