// The child side of a Sandbox. Internal to this folder.

#ifndef LANEFUZZ_SANDBOX_WORKER_H
#define LANEFUZZ_SANDBOX_WORKER_H

#include "sandbox/Channel.h"

namespace lanefuzz {

/// Keeps one worker process answering the requests on \p Link, forks another
/// whenever it dies, and reports the death. Compiles nothing itself, so each
/// worker starts clean.
[[noreturn]] void superviseWorkers(const Channel &Link,
                                   const SandboxOptions &Setup);

} // namespace lanefuzz

#endif // LANEFUZZ_SANDBOX_WORKER_H
