// Says who took a step of a trace, and what it did.

#ifndef LANEFUZZ_TRIAGE_BLAME_STEPNAMES_H
#define LANEFUZZ_TRIAGE_BLAME_STEPNAMES_H

#include "codegen/probe/DagTrace.h"
#include "store/Blame.h"

namespace lanefuzz {

/// All but the sureness and the evidence. \p Backend is its name.
Blame describeStep(const DagTrace &Trace, const DagTrace::Step &Step,
                   llvm::StringRef Backend);

/// The function that made the step's nodes, or nothing.
std::string makerOf(const DagTrace::Step &Step);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_STEPNAMES_H
