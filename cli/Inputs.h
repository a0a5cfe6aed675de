// Reading the files that a user names.

#ifndef LANEFUZZ_CLI_INPUTS_H
#define LANEFUZZ_CLI_INPUTS_H

#include "cli/Command.h"
#include "corpus/source/Lowering.h"
#include "triage/Failure.h"
#include "triage/list/History.h"

namespace lanefuzz {

/// The files that \p Paths name, with a pair of clang's crash files as one.
std::vector<std::string> listInputs(const std::vector<std::string> &Paths);

/// Reads \p Path with the command's flags and limits. C goes through the clang
/// beside \p Llc, with \p ClangOptions added. An error names the file.
absl::StatusOr<Lowered>
readFileFor(const std::string &Llc, const std::string &Path, const Command &C,
            llvm::ArrayRef<std::string> ClangOptions = {});

/// The same for C that has been read. An error starts with \p Name.
absl::StatusOr<Lowered> lowerFor(const std::string &Llc,
                                 const std::string &Name,
                                 const SourceCode &Code, const Command &C,
                                 llvm::ArrayRef<std::string> ClangOptions = {});

/// Reads \p Path with the command's flags and limits, and judges it once for
/// each RUN line. No verdict need be a finding. An error names the file, and
/// only the first line can cause one.
absl::StatusOr<std::vector<Failure>> judgeRunLines(const std::string &Path,
                                                   const Command &C,
                                                   const Toolchain &Tools);
/// The first of those that is a finding, or failing that the first.
absl::StatusOr<Failure> judgeFile(const std::string &Path, const Command &C,
                                  const Toolchain &Tools);

/// Why nothing can be said of \p Found, with the functions and blocks.
std::string describeUnjudged(const Diagnosis &Found);

/// Nothing if \p Name is a file, or does not look like an id.
absl::StatusOr<std::optional<Entry>> findingNamed(const std::string &Name,
                                                  const Command &C);

} // namespace lanefuzz

#endif // LANEFUZZ_CLI_INPUTS_H
