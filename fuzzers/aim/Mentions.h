// Finds the operations that a piece of LLVM's source speaks of.

#ifndef LANEFUZZ_FUZZERS_AIM_MENTIONS_H
#define LANEFUZZ_FUZZERS_AIM_MENTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace lanefuzz {

/// Those of \p Known that \p Code speaks of. They are names of instructions, of
/// intrinsics, or of the mutators' operations.
std::vector<std::string> operationsIn(llvm::StringRef Code,
                                      llvm::ArrayRef<llvm::StringRef> Known);

} // namespace lanefuzz

#endif
