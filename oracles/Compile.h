// One compile, and the verdict that its log gives with no second look.

#ifndef LANEFUZZ_ORACLES_COMPILE_H
#define LANEFUZZ_ORACLES_COMPILE_H

#include "oracles/Diagnosis.h"
#include "oracles/Toolchain.h"

namespace lanefuzz {

Diagnosis compileOnce(const Toolchain &Tools, const Input &In,
                      const CompileOptions &Options = {});

/// The same for a variant of an input that failed. Without the failure a large
/// input may take hours, so this is interrupted once it has taken far longer.
Diagnosis compileVariant(const Toolchain &Tools, const Input &In,
                         const Diagnosis &Original, Deadline End = {});

/// Parses an input from outside, once a child has shown that to be safe.
absl::StatusOr<Program> readInput(const Toolchain &Tools, const Input &In);

/// \p Config with the machine verifier on, and an object file as the output.
Flags withStrictChecks(const Flags &Config);

/// \p Config without the passes after instruction selection.
Flags untilSelection(const Flags &Config);

} // namespace lanefuzz

#endif
