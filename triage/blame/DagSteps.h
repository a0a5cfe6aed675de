// Finds the step of SelectionDAG or of GlobalISel that makes code wrong.

#ifndef LANEFUZZ_TRIAGE_BLAME_DAGSTEPS_H
#define LANEFUZZ_TRIAGE_BLAME_DAGSTEPS_H

#include "codegen/probe/DagTrace.h"
#include "store/Blame.h"
#include "triage/blame/Retrial.h"

namespace lanefuzz {

/// \p Function is the one that goes wrong. If none of its steps is shown to be
/// wrong, \p WithCaller also checks those of the harness that calls it.
Blame blameDagStep(const Retrial &Again, llvm::StringRef Function,
                   bool WithCaller);

/// The steps of a compile of \p P to an object.
std::optional<DagTrace> traceOf(const Program &P, const Toolchain &Tools);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_DAGSTEPS_H
