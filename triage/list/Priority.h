// How soon a maintainer would want to hear of a bug.

#ifndef LANEFUZZ_TRIAGE_LIST_PRIORITY_H
#define LANEFUZZ_TRIAGE_LIST_PRIORITY_H

#include "ir/Input.h"
#include "store/Finding.h"

namespace lanefuzz {

/// Sets the priority of \p Record and its reason, from its reach and its
/// reproducer \p P. The list may lower it.
void prioritize(Finding &Record, const Program &P);
/// Raises it, if Record is a regression.
void prioritizeRegression(Finding &Record);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_LIST_PRIORITY_H
