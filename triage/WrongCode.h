// What a report of a miscompile says beyond its lanes.

#ifndef LANEFUZZ_TRIAGE_WRONGCODE_H
#define LANEFUZZ_TRIAGE_WRONGCODE_H

#include "triage/Failure.h"
#include "triage/Finding.h"

namespace lanefuzz {

/// Fills in the assembly of \p Record, and the pass that breaks it. Runs its
/// demonstration with the tools of Record, and drops one that does not show the
/// bug. Record must have been described just now, and not read from a file.
void explainWrongCode(Finding &Record, const Failure &Small,
                      const Toolchain &Tools);

/// Makes the commands of \p Record find the tools that were used, of which \p
/// Llc is one.
void nameTools(Finding &Record, llvm::StringRef Llc, const Failure &Seen);

} // namespace lanefuzz

#endif
