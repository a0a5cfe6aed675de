// Tells which inlined function a place in machine code comes from, by the calls
// around it.

#ifndef LANEFUZZ_TRIAGE_BLAME_CALLORDER_H
#define LANEFUZZ_TRIAGE_BLAME_CALLORDER_H

#include "corpus/source/LlvmTree.h"

namespace lanefuzz {

/// Whether \p Code itself makes nodes or edits instructions.
bool editsCode(llvm::StringRef Code);

/// \p Host, and the functions of its file that are inlined into it.
std::vector<const Definition *> familyOf(const LlvmTree &Source,
                                         const Definition &Host);

/// Of \p Host and the functions that are inlined into it, the one that best
/// fits the edit that returns to \p Site. May be null.
const Definition *findByCalls(const LlvmTree &Source, const Definition &Host,
                              uintptr_t Site);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_CALLORDER_H
