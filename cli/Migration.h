// Finishes what reading a record of format 1 begins, as that needs a compiler.

#ifndef LANEFUZZ_CLI_MIGRATION_H
#define LANEFUZZ_CLI_MIGRATION_H

#include "oracles/Toolchain.h"
#include "store/Ledger.h"

namespace lanefuzz {

/// Gives their keys to the findings of format 1, if there are any.
absl::Status migrate(const Ledger &Store, const ToolchainOptions &Judging);

} // namespace lanefuzz

#endif // LANEFUZZ_CLI_MIGRATION_H
