// Tells the faults of the vectorizers from those of the backend.

#ifndef LANEFUZZ_ORACLES_OPTIMIZER_H
#define LANEFUZZ_ORACLES_OPTIMIZER_H

#include "oracles/Judge.h"

namespace lanefuzz {

/// What the vectorizers make of \p Scalar. An error is how they failed.
absl::StatusOr<Program> vectorized(const Toolchain &Tools,
                                   const Program &Scalar);

/// The difference that the vectorizers make to what \p Scalar computes, as a
/// report of its lanes. Empty if there is none, or if the backend may be to
/// blame.
std::string findOptimizerFault(const Toolchain &Tools, const Program &Scalar);

} // namespace lanefuzz

#endif
