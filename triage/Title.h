// The one line by which a reader knows a bug.

#ifndef LANEFUZZ_TRIAGE_TITLE_H
#define LANEFUZZ_TRIAGE_TITLE_H

#include "store/Finding.h"
#include "triage/Failure.h"

namespace lanefuzz {

/// The title of a finding whose reproducer is \p Small. It leads with the step
/// at fault, if that is known. If Small \p IsMinimal, the title also names the
/// attributes and the modes that it has kept.
std::string titleOf(const Failure &Small, bool IsMinimal = false,
                    const Blame &Fault = {});

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_TITLE_H
