// Reads a diff of LLVM, or the output of `git format-patch`.

#ifndef LANEFUZZ_CORPUS_REPORTS_PATCH_H
#define LANEFUZZ_CORPUS_REPORTS_PATCH_H

#include "corpus/reports/Report.h"

namespace lanefuzz {

struct Patch {
  /// Fails if \p Text changes no file.
  static absl::StatusOr<Patch> parse(llvm::StringRef Text);

  struct File {
    std::string Path;
    /// What its hunks show of the new version, with the headings of the hunks.
    std::vector<ReportLine> Lines;

    bool isTest() const { return Path.ends_with(".ll"); }
  };
  std::vector<File> Files;

  /// Those of \p Known, which are names of instructions and intrinsics, that
  /// the changed code speaks of.
  std::vector<std::string>
  operations(llvm::ArrayRef<llvm::StringRef> Known) const;
};

} // namespace lanefuzz

#endif
