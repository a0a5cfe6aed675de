// What `check` says of one input.

#ifndef LANEFUZZ_CLI_ROWS_H
#define LANEFUZZ_CLI_ROWS_H

#include "oracles/Diagnosis.h"
#include "llvm/Support/JSON.h"

namespace lanefuzz {

/// \p Config is null if the file could not be read.
llvm::json::Object rowOf(const std::string &Path, const Flags *Config,
                         const Diagnosis &Found);

/// Prints such a row, and gives its exit status.
int printRow(const llvm::json::Object &Row, bool NamesFlags, bool Json);

} // namespace lanefuzz

#endif // LANEFUZZ_CLI_ROWS_H
