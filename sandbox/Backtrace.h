// Names the frames of a child, which has the same addresses as this process.

#ifndef LANEFUZZ_SANDBOX_BACKTRACE_H
#define LANEFUZZ_SANDBOX_BACKTRACE_H

#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace lanefuzz {

/// The functions that hold \p ReturnAddresses, without parameters, template
/// arguments or the llvm namespace. The C library's frames are left out, and so
/// are ours unless \p WithOurs.
std::vector<std::string> nameFrames(llvm::ArrayRef<void *> ReturnAddresses,
                                    bool WithOurs = false);

struct SourcePlace {
  std::string Function, File;
  unsigned Line = 0;
};

/// The function that holds \p ReturnAddress, after those that were inlined into
/// it there. Without line tables it is alone, and has no file.
std::vector<SourcePlace> sourcePlacesOf(uintptr_t ReturnAddress);

/// The same in every process, wherever the program or the library is loaded.
uintptr_t offsetInBinary(uintptr_t Address);

/// Shortens a demangled name in the same way.
std::string shortFunctionName(llvm::StringRef Demangled);

} // namespace lanefuzz

#endif // LANEFUZZ_SANDBOX_BACKTRACE_H
