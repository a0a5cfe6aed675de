// Says who took a step of a trace, and what it did.

#ifndef LANEFUZZ_TRIAGE_BLAME_STEPNAMES_H
#define LANEFUZZ_TRIAGE_BLAME_STEPNAMES_H

#include "codegen/probe/DagTrace.h"
#include "ir/Input.h"
#include "store/Blame.h"

namespace lanefuzz {

/// All but the sureness and the evidence. \p P is what was compiled, and \p
/// AtFault one of the nodes of the step, if that is known.
Blame describeStep(const DagTrace &Trace, const DagTrace::Step &Step,
                   const Program &P, const DagTrace::Birth *AtFault = nullptr);

/// The last step that has made a node of that \p Name, on \p Stack unless that
/// is empty.
Blame describeMaking(const DagTrace &Trace, llvm::StringRef Name,
                     llvm::ArrayRef<uint64_t> Stack, const Program &P);

/// Names the functions in \p Fault, whose pass made a change on \p Stack.
void nameEditor(Blame &Fault, const std::vector<uint64_t> &Stack);

/// Words to append to an identity. A step that is wrong only in a mode needs a
/// fix of its own.
std::string modeOf(const Program &P);

/// The function that decided to make something on \p Stack, or nothing.
std::string makerOf(llvm::ArrayRef<uint64_t> Stack);
/// A Blame::Site for that place.
std::string siteOf(llvm::ArrayRef<uint64_t> Stack,
                   llvm::StringRef Circumstances);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_STEPNAMES_H
