// Reads a compile_commands.json as data. Its commands are never run.

#ifndef LANEFUZZ_CORPUS_SOURCE_PROJECT_H
#define LANEFUZZ_CORPUS_SOURCE_PROJECT_H

#include "corpus/reports/ClangCommand.h"
#include "support/Status.h"
#include "targets/Backend.h"

namespace lanefuzz {

/// By its name.
bool isCompilationDatabase(llvm::StringRef Path);

/// One file of a project, for one target.
struct Unit {
  std::string Path;
  /// As they were given, so not yet harmless.
  Words Arguments;
  /// Where it may include files from, beside its own folder.
  Words Folders;
  /// The files that its command includes first.
  Words Included;
  /// Null if it keeps the target of its command.
  const TargetFamily *Target = nullptr;

  std::string label() const {
    return Target ? Path + " (" + Target->Name.str() + ")" : Path;
  }
};

/// Each file of C or C++, once for each of \p Targets. If there are none, a
/// command for a supported machine keeps that, and any other stands for all
/// default targets.
absl::StatusOr<std::vector<Unit>>
readProject(const std::string &Path,
            llvm::ArrayRef<const TargetFamily *> Targets);

} // namespace lanefuzz

#endif // LANEFUZZ_CORPUS_SOURCE_PROJECT_H
