// Reading the files that a user names.

#ifndef LANEFUZZ_CLI_INPUTS_H
#define LANEFUZZ_CLI_INPUTS_H

#include "cli/Command.h"
#include "triage/Failure.h"

namespace lanefuzz {

/// Reads \p Path with the command's flags and limits, and judges it. The
/// verdict need not be a finding. An error names the file.
absl::StatusOr<Failure> judgeFile(const std::string &Path, const Command &C,
                                  const Toolchain &Tools);

} // namespace lanefuzz

#endif // LANEFUZZ_CLI_INPUTS_H
