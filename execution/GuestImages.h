// guest/Guest.c, compiled for each architecture.

#ifndef LANEFUZZ_EXECUTION_GUESTIMAGES_H
#define LANEFUZZ_EXECUTION_GUESTIMAGES_H

#include "llvm/ADT/StringRef.h"

namespace lanefuzz {

/// A static program. Empty if the build found no C library for it.
llvm::StringRef guestImage(bool Riscv);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_GUESTIMAGES_H
