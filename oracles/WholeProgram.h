// Judges a program with a main() by what it prints.

#ifndef LANEFUZZ_ORACLES_WHOLEPROGRAM_H
#define LANEFUZZ_ORACLES_WHOLEPROGRAM_H

#include "execution/emulator/LinkedProgram.h"
#include "oracles/Diagnosis.h"
#include "oracles/Toolchain.h"

namespace lanefuzz {

bool hasMain(const Program &P);

/// Compiles \p P with \p Config, and links it.
absl::StatusOr<LinkedProgram>
buildProgram(const Toolchain &Tools, const Program &P, const Flags &Config);

/// Compares \p P with its plainest compile, at each vector length, and adds the
/// outcome to \p Found, in which its functions have passed. A difference is a
/// miscompile only if \p P is marked as defined. Otherwise it is a doubt.
void judgeProgram(const Toolchain &Tools, const Program &P, Diagnosis &Found);

/// Records in \p P that no undefined behaviour was found in its source.
void markAsDefined(const Program &P);
/// Whether the language lets two compiles of \p P round differently.
bool mayRoundDifferently(const Program &P);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLES_WHOLEPROGRAM_H
