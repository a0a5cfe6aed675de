// Reads one module of a report or a test, and fits its flags to this LLVM.

#ifndef LANEFUZZ_CORPUS_REPORTS_CANDIDATE_H
#define LANEFUZZ_CORPUS_REPORTS_CANDIDATE_H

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
  /// The C that it came from, after a RUN line; or nothing.
  std::string Source;
  /// See Report.
  std::string Url, State;
};

/// Each of \p Given makes a configuration, over which \p Overrides win.
Candidate readModule(llvm::StringRef Ir, std::vector<Flags> Given,
                     const Flags &Overrides);

} // namespace lanefuzz

#endif
