// Reads the tests of an LLVM checkout.

#ifndef LANEFUZZ_CORPUS_LLVMTESTS_H
#define LANEFUZZ_CORPUS_LLVMTESTS_H

#include "corpus/reports/Candidate.h"

namespace lanefuzz {

/// The .ll files below \p Folder that may be for our backends, in a fixed
/// order. Folder is a checkout, its `llvm`, `test` or `CodeGen`, or any other
/// folder of tests. Fails if there are none.
absl::StatusOr<std::vector<std::string>> listTests(const std::string &Folder);

/// The module of a test, with the flags of each RUN line on which llc should
/// succeed. LLVM's reader can crash, so call this in a process that may die.
Candidate readTest(llvm::StringRef Text, const Flags &Overrides = {});

} // namespace lanefuzz

#endif // LANEFUZZ_CORPUS_LLVMTESTS_H
