// Tells a person of the step at fault.

#ifndef LANEFUZZ_REPORT_BLAMETEXT_H
#define LANEFUZZ_REPORT_BLAMETEXT_H

#include "store/Blame.h"

namespace lanefuzz {

/// Such as "a combine, in DAGCombiner::visitADD (certain)". Empty if unknown.
std::string summarize(const Blame &Fault);

/// The nodes or instructions before and after, under a heading each.
std::string describeChange(const Blame &Fault);

} // namespace lanefuzz

#endif // LANEFUZZ_REPORT_BLAMETEXT_H
