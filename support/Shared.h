// Memory and files that a process shares with those it forks.

#ifndef LANEFUZZ_SUPPORT_SHARED_H
#define LANEFUZZ_SUPPORT_SHARED_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/ErrorHandling.h"

#include <string>
#include <sys/mman.h>

namespace lanefuzz {

/// A T that starts as zero bytes. It must hold no pointers.
template <typename T> class Shared {
public:
  Shared()
      : Object(static_cast<T *>(mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE,
                                     MAP_SHARED | MAP_ANONYMOUS, -1, 0))) {
    if (Object == MAP_FAILED)
      llvm::report_bad_alloc_error("cannot map shared memory");
  }
  ~Shared() { munmap(Object, sizeof(T)); }
  Shared(const Shared &) = delete;
  Shared &operator=(const Shared &) = delete;

  T *operator->() const { return Object; }
  T &operator*() const { return *Object; }

private:
  T *Object;
};

/// A file with no name, which vanishes with the last process that holds it.
class MemoryFile {
public:
  MemoryFile();
  ~MemoryFile();
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;

  int descriptor() const { return Descriptor; }
  /// Replaces the contents, and rewinds.
  void assign(llvm::StringRef Contents) const;
  /// The contents or, if they are longer, their last \p MaxBytes.
  std::string contents(size_t MaxBytes = SIZE_MAX) const;

private:
  int Descriptor;
};

} // namespace lanefuzz

#endif // LANEFUZZ_SUPPORT_SHARED_H
