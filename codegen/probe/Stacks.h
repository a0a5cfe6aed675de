// Tells which place in LLVM is building a node, from the stack alone.

#ifndef LANEFUZZ_CODEGEN_PROBE_STACKS_H
#define LANEFUZZ_CODEGEN_PROBE_STACKS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <vector>

namespace lanefuzz {

/// Gives the mangled name, the start and the end of each of LLVM's symbols and
/// ours.
void forEachSymbol(
    llvm::function_ref<void(llvm::StringRef, uintptr_t, uintptr_t)> Visit);

struct LinkedFunction {
  std::string Mangled;
  uintptr_t Start, End;
};
/// \p Name has no class and no parameters. There are none if it has been
/// inlined.
llvm::ArrayRef<LinkedFunction> functionsNamed(llvm::StringRef Name);
/// Such a name, or nothing.
llvm::StringRef functionStartingAt(uintptr_t Address);

/// Learns which functions build nodes for others. Call it while files can still
/// be opened.
void loadNodeBuilders();

/// Fills \p Places with the first return addresses that are neither ours nor in
/// one of those functions. They are 0 if those were not loaded. Quick enough
/// for every node of a campaign.
void placesOfCallers(llvm::MutableArrayRef<uintptr_t> Places);
inline uintptr_t placeOfCaller() {
  uintptr_t Place = 0;
  placesOfCallers(Place);
  return Place;
}

/// The nearest return addresses, the innermost first.
std::vector<uint64_t> captureStack();

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PROBE_STACKS_H
