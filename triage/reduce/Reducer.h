// Makes a failing program as small and as ordinary as it can be.

#ifndef LANEFUZZ_TRIAGE_REDUCE_REDUCER_H
#define LANEFUZZ_TRIAGE_REDUCE_REDUCER_H

#include "ir/Input.h"

#include "absl/time/time.h"
#include "support/Clock.h"

namespace lanefuzz {

using StillFails = llvm::function_ref<bool(const Program &)>;

/// Simplifies \p P for as long as \p Fails holds. Every candidate is valid IR,
/// and no more undefined than P. Returns false if the deadline or a request to
/// stop ended the search; P is then the best so far.
///
/// An operation that is needed until a mask or a constant has changed, and not
/// afterwards, is the sign of another bug. \p KeepsCause undoes such changes.
bool reduce(Program &P, StillFails Fails, Deadline End = {},
            bool KeepsCause = false);

/// Keeps only the functions of \p P that hold a form of operation which no
/// earlier one does. In a large module that is a small part, and usually the
/// part that fails. Nothing if it would not help.
std::optional<Program> distinctFunctions(const Program &P);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_REDUCE_REDUCER_H
