// Writes IR so that an older LLVM can read it.

#ifndef LANEFUZZ_TRIAGE_RESPELL_H
#define LANEFUZZ_TRIAGE_RESPELL_H

#include "codegen/Input.h"

namespace lanefuzz {

/// \p P as text for LLVM \p Major. Intrinsics get their old names and operands,
/// and attributes and flags that came later are left out. What has no older
/// spelling stays, for that LLVM to reject.
std::string respell(const Program &P, unsigned Major);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_RESPELL_H
