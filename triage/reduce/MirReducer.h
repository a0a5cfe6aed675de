// Reduces MIR with llvm-reduce.

#ifndef LANEFUZZ_TRIAGE_REDUCE_MIRREDUCER_H
#define LANEFUZZ_TRIAGE_REDUCE_MIRREDUCER_H

#include "oracles/Judge.h"

namespace lanefuzz {

/// A smaller \p P for which \p Fails holds, or nothing. llvm-reduce asks
/// `lanefuzz check` for \p Signature.
std::optional<Program>
reduceMir(const Program &P, llvm::StringRef Signature, const Toolchain &Tools,
          Deadline End, llvm::function_ref<bool(const Program &)> Fails);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_REDUCE_MIRREDUCER_H
