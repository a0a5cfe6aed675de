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

/// Reads \p Path with the command's flags and limits, and judges it. The
/// verdict need not be a finding. An error names the file.
absl::StatusOr<Failure> judgeFile(const std::string &Path, const Command &C,
                                  const Toolchain &Tools);

/// Nothing if \p Name is a file, or does not look like an id.
absl::StatusOr<std::optional<Entry>> findingNamed(const std::string &Name,
                                                  const Command &C);

} // namespace lanefuzz

#endif // LANEFUZZ_CLI_INPUTS_H
