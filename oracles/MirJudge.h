// Judges MIR.

#ifndef LANEFUZZ_ORACLES_MIRJUDGE_H
#define LANEFUZZ_ORACLES_MIRJUDGE_H

#include "oracles/Judge.h"

namespace lanefuzz {

/// For MIR that has failed to compile as \p Found says: an invalid input, if it
/// is broken before any pass has run.
Diagnosis reviewMir(const Toolchain &Tools, const Input &In, Diagnosis Found);

/// Compiles each function to the end, and compares it with its IR. That is
/// often a stub, so a difference counts only if the function is right without
/// the passes that are tested.
Diagnosis executeMir(const Toolchain &Tools, const Program &P,
                     const CallPlan &Calls);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLES_MIRJUDGE_H
