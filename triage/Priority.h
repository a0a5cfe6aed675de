// How soon a maintainer would want to hear of a bug.

#ifndef LANEFUZZ_TRIAGE_PRIORITY_H
#define LANEFUZZ_TRIAGE_PRIORITY_H

#include "ir/Input.h"
#include "triage/Finding.h"

namespace lanefuzz {

/// Sets the priority of \p Record and its reason, from its reach and its
/// reproducer \p P. The list may lower it.
void prioritize(Finding &Record, const Program &P);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_PRIORITY_H
