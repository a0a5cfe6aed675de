// Finds the step of SelectionDAG that makes code wrong.

#ifndef LANEFUZZ_TRIAGE_BLAME_DAGSTEPS_H
#define LANEFUZZ_TRIAGE_BLAME_DAGSTEPS_H

#include "store/Blame.h"
#include "triage/blame/Retrial.h"

namespace lanefuzz {

/// \p Function is the one that goes wrong.
Blame blameDagStep(const Retrial &Again, llvm::StringRef Function);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_DAGSTEPS_H
