// Names the frames of a child, which has the same addresses as this process.

#ifndef LANEFUZZ_SANDBOX_BACKTRACE_H
#define LANEFUZZ_SANDBOX_BACKTRACE_H

#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <vector>

namespace lanefuzz {

/// The functions that hold \p ReturnAddresses, without parameters, template
/// arguments or the llvm namespace. Our own frames and the C library's are left
/// out.
std::vector<std::string> nameFrames(llvm::ArrayRef<void *> ReturnAddresses);

/// Shortens a demangled name in the same way.
std::string shortFunctionName(llvm::StringRef Demangled);

} // namespace lanefuzz

#endif // LANEFUZZ_SANDBOX_BACKTRACE_H
