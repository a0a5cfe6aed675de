// Finds the C and C++ in a report, by its syntax.

#ifndef LANEFUZZ_CORPUS_REPORTS_SOURCESNIPPETS_H
#define LANEFUZZ_CORPUS_REPORTS_SOURCESNIPPETS_H

#include "corpus/reports/ClangCommand.h"
#include "corpus/reports/Report.h"

namespace lanefuzz {

/// Each piece that defines a function, with the nearest command of clang.
/// Nothing if the report has no such command.
std::vector<SourceCode> findSources(const Report &Source);

} // namespace lanefuzz

#endif
