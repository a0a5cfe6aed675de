// Places one object file in the guest's code buffer. Starting a linker would
// cost several times more than the compile.

#ifndef LANEFUZZ_EXECUTION_EMULATOR_LINKER_H
#define LANEFUZZ_EXECUTION_EMULATOR_LINKER_H

#include "support/Status.h"
#include "llvm/ADT/StringMap.h"

namespace lanefuzz {

/// What the guest offers to the code that it runs.
struct GuestSymbols {
  uint64_t CodeAddress = 0;
  llvm::StringMap<uint64_t> IntegerHelpers, FloatHelpers;
};

struct Image {
  bool holds(uint64_t Place) const { return Place - Address < Code.size(); }

  uint64_t Address = 0;
  std::string Code;
  /// The address of each function, and its size where the linker tells that.
  llvm::StringMap<std::pair<uint64_t, uint64_t>> Functions;
};

/// The address of a symbol that an object file lacks, or 0.
using SymbolLookup = llvm::function_ref<uint64_t(llvm::StringRef)>;

/// Links for the address \p Base. Fails, with a short cause, on a symbol or a
/// relocation that is not known.
absl::StatusOr<Image> link(llvm::StringRef Object, uint64_t Base,
                           SymbolLookup Lookup);

} // namespace lanefuzz

#endif
