// Inputs that ask for what their target does not have. LLVM often fails on them
// just as it does on a bug.

#ifndef LANEFUZZ_ORACLES_MISUSE_H
#define LANEFUZZ_ORACLES_MISUSE_H

#include "ir/Input.h"

#include <string>

namespace lanefuzz {

/// Why \p P cannot be expected to compile, judging by the IR alone. Empty if
/// there is no such reason.
std::string findMisuse(const Program &P);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLES_MISUSE_H
