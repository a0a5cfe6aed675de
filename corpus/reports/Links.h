// Reads links to Compiler Explorer. Nothing is fetched.

#ifndef LANEFUZZ_CORPUS_REPORTS_LINKS_H
#define LANEFUZZ_CORPUS_REPORTS_LINKS_H

#include "corpus/reports/Report.h"

namespace lanefuzz {

/// For each long link in \p Lines, the source that it holds and then its
/// command, as a report would give them.
std::vector<ReportLine> expandLinks(llvm::ArrayRef<ReportLine> Lines);

} // namespace lanefuzz

#endif
