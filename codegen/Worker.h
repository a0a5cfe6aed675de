// The child side of a Sandbox. Internal to this folder.

#ifndef LANEFUZZ_CODEGEN_WORKER_H
#define LANEFUZZ_CODEGEN_WORKER_H

#include "codegen/Channel.h"

namespace lanefuzz {

/// Keeps one worker process answering the requests on \p Link, forks another
/// whenever it dies, and reports the death. Compiles nothing itself, so each
/// worker starts clean.
[[noreturn]] void superviseWorkers(const Channel &Link,
                                   const PipelineHooks &Hooks);

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_WORKER_H
