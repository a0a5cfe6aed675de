// Finds llc's flags in a report. A command is data: it is never run.

#ifndef LANEFUZZ_CORPUS_REPORTS_COMMANDS_H
#define LANEFUZZ_CORPUS_REPORTS_COMMANDS_H

#include "corpus/reports/Snippets.h"
#include "targets/Flags.h"

namespace lanefuzz {

/// Keeps the options of llc that bear on code generation.
Flags codegenFlags(llvm::ArrayRef<std::string> Arguments);

/// What a command of clang, or of clang -cc1, means for llc.
Flags translateClang(llvm::ArrayRef<std::string> Arguments);

/// For each of \p Snippets, the sets of flags that the report gives for it.
/// There is at least one, which may be empty.
std::vector<std::vector<Flags>> findFlags(const Report &Source,
                                          llvm::ArrayRef<Snippet> Snippets);

/// The flags of each RUN line of a test, but for those that expect a failure.
std::vector<Flags> flagsOfTest(llvm::StringRef Text);

} // namespace lanefuzz

#endif // LANEFUZZ_CORPUS_REPORTS_COMMANDS_H
