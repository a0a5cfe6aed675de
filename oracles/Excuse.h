// Decides whether a failure is the program's own fault.

#ifndef LANEFUZZ_ORACLES_EXCUSE_H
#define LANEFUZZ_ORACLES_EXCUSE_H

#include "oracles/Diagnosis.h"
#include "oracles/Toolchain.h"

namespace lanefuzz {

/// The rules that the function at fault in \p Failure breaks. The rest of \p P
/// has no say.
std::vector<Breach> findExcuses(const Toolchain &Tools, const Program &P,
                                const Diagnosis &Failure);

/// \p Failure, or that it is unsupported. Only a reduction can show that the
/// breach matters, so this is no last word: see Failure::appeal().
Diagnosis excuseIfMisuse(const Toolchain &Tools, const Program &P,
                         Diagnosis Failure);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLES_EXCUSE_H
