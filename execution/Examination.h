// Decides whether a call that has gone wrong is the fault of the function, and
// says how.

#ifndef LANEFUZZ_EXECUTION_EXAMINATION_H
#define LANEFUZZ_EXECUTION_EXAMINATION_H

#include "execution/Mismatch.h"
#include "execution/Session.h"

namespace lanefuzz {

/// For the suspect call of \p Calls, whose code \p Tested has compiled by
/// itself. Declines if the emulator or the harness may be at fault. \p IsKnown
/// skips that for a call that has been examined before, and gives only the
/// symptom.
absl::StatusOr<Mismatch> examine(Session &Calls, Compiler &Tested, bool IsKnown,
                                 bool ByTrusted);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_EXAMINATION_H
