// Tells which place in LLVM is building a node, from the stack alone.

#ifndef LANEFUZZ_CODEGEN_PROBE_STACKS_H
#define LANEFUZZ_CODEGEN_PROBE_STACKS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <vector>

namespace lanefuzz {

/// Gives the mangled name, the start and the end of each of LLVM's symbols and
/// ours.
void forEachSymbol(
    llvm::function_ref<void(llvm::StringRef, uintptr_t, uintptr_t)> Visit);

/// Learns which functions build nodes for others. Call it while files can still
/// be opened.
void loadNodeBuilders();

/// The first return address that is neither ours nor in one of those functions.
/// 0 if they were not loaded. Quick enough for every node of a campaign.
uintptr_t placeOfCaller();

/// The nearest return addresses, the innermost first.
std::vector<uint64_t> captureStack();

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PROBE_STACKS_H
