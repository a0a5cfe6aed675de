// Turns what an execution did into a verdict and a signature.

#ifndef LANEFUZZ_ORACLES_MISCOMPILE_H
#define LANEFUZZ_ORACLES_MISCOMPILE_H

#include "oracles/Toolchain.h"
#include "oracles/Verdict.h"

namespace lanefuzz {

/// Runs the code of \p P, which compiles. The result is a miscompile, or Ok
/// with the cause if P was declined. \p Sets of 0 leaves their number to the
/// toolchain.
Diagnosis judgeExecution(const Toolchain &Tools, const Program &P,
                         unsigned Sets = 0);

} // namespace lanefuzz

#endif
