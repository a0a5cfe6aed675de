// Finds a step in LLVM's source. A packaged LLVM has no line tables, and most
// of its rewrites are inlined into the functions that try them.

#ifndef LANEFUZZ_TRIAGE_BLAME_LLVMSOURCE_H
#define LANEFUZZ_TRIAGE_BLAME_LLVMSOURCE_H

#include "codegen/probe/Watch.h"
#include "corpus/source/LlvmTree.h"
#include "store/Blame.h"
#include "support/Status.h"

namespace lanefuzz {

/// Of \p Host and the functions that are inlined into it, the one that best
/// fits \p Step. May be null.
const Definition *helperBehind(const SeenStep &Step, const Definition &Host,
                               const LlvmTree &Source);

/// Gives \p Fault a file and a line, unless it has one or \p Folder is empty.
/// If the nodes of the step are named by a function that is inlined into its
/// own, that takes its place. \p Backend is a folder of lib/Target.
void locateInSource(Blame &Fault, const std::string &Folder,
                    llvm::StringRef Backend);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_LLVMSOURCE_H
