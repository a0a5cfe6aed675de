// Finds out whether the DAG probe still hears of all that it should.

#ifndef LANEFUZZ_SANDBOX_HOOKCHECK_H
#define LANEFUZZ_SANDBOX_HOOKCHECK_H

#include "sandbox/Compiler.h"

namespace lanefuzz {

/// Compiles inputs that need every hook, and returns the names of those that
/// did not fire. LLVM has then removed, changed or inlined their functions.
std::vector<llvm::StringRef> findSilentHooks(Compiler &Linked);

} // namespace lanefuzz

#endif
