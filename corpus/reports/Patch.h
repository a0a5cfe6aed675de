// Reads a diff of LLVM, or the output of `git format-patch`.

#ifndef LANEFUZZ_CORPUS_REPORTS_PATCH_H
#define LANEFUZZ_CORPUS_REPORTS_PATCH_H

#include "corpus/reports/Report.h"

namespace lanefuzz {

struct Patch {
  /// Fails if \p Text changes no file.
  static absl::StatusOr<Patch> parse(llvm::StringRef Text);

  struct Hunk {
    /// The number of its first line in the new version.
    unsigned Start;
    /// The function that it lies in, if the diff says.
    std::string Heading;
    /// What it shows of the new version, and what that lacks. Each is trimmed.
    std::vector<std::string> Lines, Removed;
    /// Places in Lines: of what is new, and of what follows lines that were
    /// removed with none in their stead.
    std::vector<unsigned> Added, AfterCuts;
    /// Lines, untrimmed, each with its line feed.
    std::string Text;
  };

  struct File {
    std::string Path;
    std::vector<Hunk> Hunks;

    /// Whether it is an IR file.
    bool isTest() const { return Path.ends_with(".ll"); }
    /// Whether it is built into the compiler, unlike tests and documents.
    bool isCode() const;
    /// Whether it removes a label, an `else`, or the start or end of a block.
    bool removesStructure() const;
    /// The numbers of the changed lines in \p Source, the trimmed lines of the
    /// new version. A hunk is placed by its text, as a patch is seldom made
    /// from the very same revision. Leaves out lines that are not there.
    std::vector<unsigned>
    changesIn(llvm::ArrayRef<llvm::StringRef> Source) const;
  };
  std::vector<File> Files;

  /// The lines of code that are new or follow a cut. Comments do not count.
  unsigned countChangedLines() const;
};

} // namespace lanefuzz

#endif
