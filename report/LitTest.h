// A finding as a test for llvm/test/CodeGen.

#ifndef LANEFUZZ_REPORT_LITTEST_H
#define LANEFUZZ_REPORT_LITTEST_H

#include "store/Finding.h"

namespace lanefuzz {

/// The test fails while the bug is there. \p Reproducer starts with its RUN
/// line.
std::string renderLitTest(const Finding &Record, llvm::StringRef Reproducer);

/// The name of its file, which tells the bug.
std::string nameOfLitTest(const Finding &Record);

} // namespace lanefuzz

#endif
