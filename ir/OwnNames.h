// The words of an input that its author chose, and that may be private.

#ifndef LANEFUZZ_IR_OWNNAMES_H
#define LANEFUZZ_IR_OWNNAMES_H

#include "llvm/IR/Module.h"

namespace lanefuzz {

/// \p Text with "..." for each name, section and attribute value of \p M.
std::string withoutOwnNames(llvm::StringRef Text, const llvm::Module &M);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_OWNNAMES_H
