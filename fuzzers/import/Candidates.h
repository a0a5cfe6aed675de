// Turns a user's file into modules, each with the flags that it was given.

#ifndef LANEFUZZ_FUZZERS_IMPORT_CANDIDATES_H
#define LANEFUZZ_FUZZERS_IMPORT_CANDIDATES_H

#include "ir/Input.h"

namespace lanefuzz {

struct Candidate {
  /// Which report of the file it is from, if the file has several.
  std::string Report;
  /// An error names the line in the user's file.
  absl::StatusOr<Program> Module;
  /// One for each target, where the file names none.
  std::vector<Flags> Configs;
  bool TargetIsGuessed = false;
  /// Whether it is a test of LLVM's, whose functions stand each for itself.
  bool IsTest = false;
  std::vector<std::string> Repairs;
};

/// Whether the text of a .ll file is a test, and not one reproducer.
bool isTest(llvm::StringRef Text);

/// Calls \p Visit on each module, and \p NoIr with the name of each report that
/// has none. LLVM's readers can crash, so call this in a process that may die.
absl::Status
forEachCandidate(const std::string &Path, llvm::StringRef Bytes,
                 const Flags &Overrides,
                 llvm::function_ref<void(Candidate)> Visit,
                 llvm::function_ref<void(const std::string &)> NoIr);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_IMPORT_CANDIDATES_H
