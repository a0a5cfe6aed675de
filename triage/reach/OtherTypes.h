// A reproducer, on the types that programs use.

#ifndef LANEFUZZ_TRIAGE_REACH_OTHERTYPES_H
#define LANEFUZZ_TRIAGE_REACH_OTHERTYPES_H

#include "ir/Input.h"

namespace lanefuzz {

/// \p P with \p Element and \p Lanes in its main type, and other vectors to
/// match.
std::optional<Program> retyped(const Program &P, llvm::Type *Element,
                               llvm::ElementCount Lanes);

/// \p P with float for its floats of 16 bits, and double for float.
std::optional<Program> withWiderFloats(const Program &P);

/// The everyday elements of the same kind as \p Element.
llvm::SmallVector<llvm::Type *> kinOf(llvm::Type *Element);

} // namespace lanefuzz

#endif
