// Writes IR so that an older LLVM can read it.

#ifndef LANEFUZZ_COMPAT_SPELLING_H
#define LANEFUZZ_COMPAT_SPELLING_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Module.h"

namespace lanefuzz::compat {

/// Changes \p M for LLVM \p Major, and returns its text, which \p Print gives
/// at first. Intrinsics get their old names and operands, and attributes and
/// flags that came later are left out. What has no older spelling stays, for
/// that LLVM to reject.
std::string respell(llvm::Module &M, unsigned Major,
                    llvm::function_ref<std::string()> Print);

} // namespace lanefuzz::compat

#endif
