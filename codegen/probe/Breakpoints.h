// Notices that this process reaches an address, with no help from the code
// there. Only on x86-64.

#ifndef LANEFUZZ_CODEGEN_PROBE_BREAKPOINTS_H
#define LANEFUZZ_CODEGEN_PROBE_BREAKPOINTS_H

#include "llvm/ADT/ArrayRef.h"
#include <cstdint>
#include <vector>

namespace lanefuzz {

constexpr bool HasBreakpoints =
#ifdef __x86_64__
    true;
#else
    false;
#endif

/// Sets a breakpoint at each of these instructions. It goes when it is reached.
void setBreakpoints(llvm::ArrayRef<uintptr_t> Addresses);
/// Those that have been reached since the last call.
std::vector<uintptr_t> takeReachedBreakpoints();

struct DirectCall {
  uintptr_t Address, ReturnAddress;
  /// With no class and no parameters.
  llvm::StringRef Callee;
};
/// The calls in the machine code from \p Start to \p End, in the order of their
/// addresses.
std::vector<DirectCall> directCallsIn(uintptr_t Start, uintptr_t End);

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PROBE_BREAKPOINTS_H
