// Records how a worker dies, where its parent can read it. Internal to this
// folder.

#ifndef LANEFUZZ_SANDBOX_CRASHHANDLER_H
#define LANEFUZZ_SANDBOX_CRASHHANDLER_H

#include "sandbox/Channel.h"

namespace lanefuzz {

/// From now on a fatal error, a signal, a failed allocation or SIGPROF leaves
/// notes and a backtrace in \p State, and ends the process.
void recordFailuresIn(Exchange &State);

/// Runs \p Work. A failure in it is recorded in the same way, but the process
/// lives unless its heap is known to be unfit: all that Work held is leaked,
/// and the result is false. A crash may have damaged memory unnoticed.
bool surviveFailures(llvm::function_ref<void()> Work);

[[noreturn]] void dieOfLoop(llvm::StringRef Cycle);

} // namespace lanefuzz

#endif // LANEFUZZ_SANDBOX_CRASHHANDLER_H
