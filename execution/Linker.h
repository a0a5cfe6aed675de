// Places one object file in the guest's code buffer. Starting a real linker
// would cost several times more than the compile.

#ifndef LANEFUZZ_EXECUTION_LINKER_H
#define LANEFUZZ_EXECUTION_LINKER_H

#include "absl/status/statusor.h"
#include "llvm/ADT/StringMap.h"

#include <string>

namespace lanefuzz {

/// What the guest offers to the code that it runs.
struct GuestSymbols {
  uint64_t CodeAddress = 0;
  llvm::StringMap<uint64_t> IntegerHelpers, FloatHelpers;
};

struct Image {
  std::string Code;
  uint64_t Entry = 0;
  /// Whether it calls a library.
  bool UsesHelpers = false;
};

/// Fails, with a short cause, on a symbol or a relocation that is not known.
absl::StatusOr<Image> link(llvm::StringRef Object, llvm::StringRef EntryName,
                           const GuestSymbols &Guest);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_LINKER_H
