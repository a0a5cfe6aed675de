// Places one object file in the guest's code buffer. Starting a linker would
// cost several times more than the compile.

#ifndef LANEFUZZ_EXECUTION_LINKER_H
#define LANEFUZZ_EXECUTION_LINKER_H

#include "support/Status.h"
#include "llvm/ADT/StringMap.h"

namespace lanefuzz {

/// What the guest offers to the code that it runs.
struct GuestSymbols {
  uint64_t CodeAddress = 0;
  llvm::StringMap<uint64_t> IntegerHelpers, FloatHelpers;
};

struct Image {
  std::string Code;
  uint64_t Entry = 0;
};

/// The address of a symbol that an object file lacks, or 0.
using SymbolLookup = llvm::function_ref<uint64_t(llvm::StringRef)>;

/// Links for the address \p Base. Fails, with a short cause, on a symbol or a
/// relocation that is not known.
absl::StatusOr<Image> link(llvm::StringRef Object, llvm::StringRef EntryName,
                           uint64_t Base, SymbolLookup Lookup);

} // namespace lanefuzz

#endif
