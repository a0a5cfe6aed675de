// Stands in front of the functions of LLVM that compat/Hooks.def names. A
// listener alone would not know the phase, or which node is being legalized.

#ifndef LANEFUZZ_CODEGEN_PROBE_DAGHOOKS_H
#define LANEFUZZ_CODEGEN_PROBE_DAGHOOKS_H

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace lanefuzz {

/// The names of all hooks, whether or not this LLVM has their functions.
std::vector<llvm::StringRef> hookNames();

/// A bit for each of hookNames() that has been called in this process.
uint32_t firedHooks();

} // namespace lanefuzz

#endif
