// Finds who has chosen the instructions that are wrong.

#ifndef LANEFUZZ_TRIAGE_BLAME_SELECTION_H
#define LANEFUZZ_TRIAGE_BLAME_SELECTION_H

#include "codegen/probe/DagTrace.h"
#include "oracles/Diagnosis.h"
#include "store/Blame.h"
#include "triage/blame/Retrial.h"

namespace lanefuzz {

/// For a DAG that is still right at its \p End. \p IsAssumed says that some of
/// its nodes could not be evaluated.
Blame blameSelection(const DagTrace &Trace, const DagTrace::Step &End,
                     const Program &P, bool IsAssumed);

/// Whether the code has an instruction that the machine does not take.
bool isIllegal(const Diagnosis &Found);

/// For code in which one instruction is illegal or traps, as \p Found says. It
/// has a Rewrite only if the function that it names cannot be right to make
/// that instruction.
Blame blameTrap(const Retrial &Again, const Diagnosis &Found);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_SELECTION_H
