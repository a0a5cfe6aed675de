// Maintainers dismiss a report whose IR is plainly undefined, so a reduction
// must not make it so.

#ifndef LANEFUZZ_TRIAGE_REDUCE_UNDEFINEDBEHAVIOR_H
#define LANEFUZZ_TRIAGE_REDUCE_UNDEFINEDBEHAVIOR_H

#include "llvm/IR/Module.h"

namespace lanefuzz {

/// Counts the operations that are undefined or poison whatever the arguments
/// are, and the functions that can never return.
unsigned countUndefinedBehavior(const llvm::Module &M);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_REDUCE_UNDEFINEDBEHAVIOR_H
