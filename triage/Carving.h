// Finds the few instructions of a large program that are compiled wrongly.

#ifndef LANEFUZZ_TRIAGE_CARVING_H
#define LANEFUZZ_TRIAGE_CARVING_H

#include "triage/Failure.h"

namespace lanefuzz {

/// A function that computes one value as \p Whole does, and that the reference
/// proves wrong.
std::optional<Failure> carveWrongCode(const Program &Whole,
                                      const Toolchain &Tools, Deadline End);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_CARVING_H
