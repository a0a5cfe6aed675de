// Reads C and C++ as users have it: a file, clang's pair of crash files, or an
// archive of those. A script is never run.

#ifndef LANEFUZZ_CORPUS_SOURCE_SOURCEFILE_H
#define LANEFUZZ_CORPUS_SOURCE_SOURCEFILE_H

#include "corpus/reports/ClangCommand.h"
#include "support/Status.h"

namespace lanefuzz {

/// By its name: C or C++, and that or a script or an archive.
bool isCode(llvm::StringRef Path);
bool holdsSource(llvm::StringRef Path);

/// \p Paths without the scripts whose source is among them too.
Words withoutCrashScripts(Words Paths);

/// The command is that of its RUN line, or of the script that has its name. An
/// error names the file.
absl::StatusOr<SourceCode> readSource(const std::string &Path,
                                      uint64_t MaxMegabytes);

} // namespace lanefuzz

#endif
