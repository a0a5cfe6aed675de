// Finds the IR in a report. It goes by IR's own syntax, so it does not matter
// how a piece is fenced, indented or labelled, or whether it is.

#ifndef LANEFUZZ_CORPUS_REPORTS_SNIPPETS_H
#define LANEFUZZ_CORPUS_REPORTS_SNIPPETS_H

#include "corpus/reports/Report.h"

namespace lanefuzz {

/// A run of lines that is a module, with a function defined in it.
struct Snippet {
  /// Indices into the lines of the report.
  size_t Begin, End;
};

std::vector<Snippet> findSnippets(llvm::ArrayRef<ReportLine> Lines);

/// \p Line without its comment, and with spaces for what is inside quotes.
std::string bareCode(llvm::StringRef Line);

} // namespace lanefuzz

#endif // LANEFUZZ_CORPUS_REPORTS_SNIPPETS_H
