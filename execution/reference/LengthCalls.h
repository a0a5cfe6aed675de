// The target intrinsics that set a vector length, access memory under one, or
// handle a tuple of registers. They need no emulator.

#ifndef LANEFUZZ_EXECUTION_REFERENCE_LENGTHCALLS_H
#define LANEFUZZ_EXECUTION_REFERENCE_LENGTHCALLS_H

#include "execution/reference/Semantics.h"

namespace lanefuzz {

/// Null unless \p Call is one of those.
MaybeLanes (*findLengthCall(const llvm::CallBase &Call))(const Step &);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_REFERENCE_LENGTHCALLS_H
