// Turns what an execution did into a verdict and a signature.

#ifndef LANEFUZZ_ORACLES_MISCOMPILE_H
#define LANEFUZZ_ORACLES_MISCOMPILE_H

#include "oracles/Diagnosis.h"
#include "oracles/Toolchain.h"

namespace lanefuzz {

/// Runs the code of \p P, which compiles. The result is a miscompile, one that
/// is excused, or Ok with the cause if P was declined.
Diagnosis judgeExecution(const Toolchain &Tools, const Program &P,
                         Effort Wanted = {});

} // namespace lanefuzz

#endif
