// Finds the C and C++ in a report, and the options that it is meant for.

#ifndef LANEFUZZ_CORPUS_REPORTS_SOURCESNIPPETS_H
#define LANEFUZZ_CORPUS_REPORTS_SOURCESNIPPETS_H

#include "corpus/reports/ClangCommand.h"
#include "corpus/reports/Report.h"

namespace lanefuzz {

/// A piece of a report that defines a function.
struct ReportedSource {
  /// One for each command and target that may be meant.
  std::vector<SourceCode> Ways;
  /// Whether the report gives a command or options, and so means it to be
  /// compiled.
  bool HasOptions;
};

std::vector<ReportedSource> findSources(const Report &Source);

/// \p Text with its line \p Number left blank, if that stands outside all
/// braces and may be prose.
std::optional<std::string> withoutStrayLine(llvm::StringRef Text,
                                            size_t Number);

} // namespace lanefuzz

#endif
