// Keeps to the bugs that a user meets with the flags after "--".

#ifndef LANEFUZZ_CLI_ONFLAGS_H
#define LANEFUZZ_CLI_ONFLAGS_H

#include "cli/Command.h"
#include "triage/list/History.h"

namespace lanefuzz {

/// Those of \p Entries of which some reproducer fails in the same way with the
/// command's flags. All, if it has none.
absl::StatusOr<std::vector<Entry>> failingWithFlags(std::vector<Entry> Entries,
                                                    const Command &C);

} // namespace lanefuzz

#endif // LANEFUZZ_CLI_ONFLAGS_H
