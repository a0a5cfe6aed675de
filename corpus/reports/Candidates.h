// Turns a user's file into modules, each with the flags that it was given.

#ifndef LANEFUZZ_CORPUS_REPORTS_CANDIDATES_H
#define LANEFUZZ_CORPUS_REPORTS_CANDIDATES_H

#include "corpus/reports/Candidate.h"
#include "sandbox/Clang.h"

namespace lanefuzz {

/// What the user gave after "--", and the clang to turn C into IR, which may be
/// null.
struct ReadingOptions {
  Flags Overrides;
  std::vector<std::string> Trailing;
  const Clang *Frontend = nullptr;
};

struct CandidateVisitor {
  llvm::function_ref<void(Candidate)> OnModule;
  /// Gets the name of a report that has no module, and what it has instead.
  llvm::function_ref<void(const std::string &, const char *)> OnNoIr;
};

/// Whether the text of a .ll file is a test, and not one reproducer.
bool isTest(llvm::StringRef Text);

/// LLVM's readers can crash, so call this in a process that may die.
absl::Status forEachCandidate(const std::string &Path, llvm::StringRef Bytes,
                              const ReadingOptions &Options,
                              const CandidateVisitor &Visit);

} // namespace lanefuzz

#endif // LANEFUZZ_CORPUS_REPORTS_CANDIDATES_H
