// Finds the pass that makes code wrong, with llc's flags alone.

#ifndef LANEFUZZ_TRIAGE_BLAME_PASSES_H
#define LANEFUZZ_TRIAGE_BLAME_PASSES_H

#include "store/Blame.h"
#include "triage/blame/Retrial.h"

namespace lanefuzz {

/// The first pass on IR after which \p Function means something else.
Blame blameIrPass(const Retrial &Again, llvm::StringRef Function);

/// Among the machine passes that can be skipped.
Blame blameMachinePass(const Retrial &Again);

/// Which of the combines it is, where the compiler can count them.
Blame blameCombineByNumber(const Retrial &Again);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_PASSES_H
