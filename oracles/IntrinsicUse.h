// LLVM records nowhere how a target intrinsic may be called, so a call counts
// as proper if LLVM's tests make it, or if it compiles alone.

#ifndef LANEFUZZ_ORACLES_INTRINSICUSE_H
#define LANEFUZZ_ORACLES_INTRINSICUSE_H

#include "oracles/Compile.h"

namespace lanefuzz {

/// Whether a program with one call passes the strictest compile.
bool compilesAlone(const Toolchain &Tools, const Program &Lone);

/// Why \p Failure of \p P is only misuse of a target intrinsic, or nothing.
std::string findUnusableIntrinsic(const Toolchain &Tools, const Program &P,
                                  const Diagnosis &Failure);

/// Why a wrong result of \p P may be only that, or nothing. LLVM's tests have
/// each of the few scalars and fixed vectors that a target intrinsic has an
/// instruction for.
std::string findUntestedOverload(const Program &P);

} // namespace lanefuzz

#endif
