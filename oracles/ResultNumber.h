// Decides whether a failure comes from using the wrong result of a node.

#ifndef LANEFUZZ_ORACLES_RESULTNUMBER_H
#define LANEFUZZ_ORACLES_RESULTNUMBER_H

#include "oracles/Diagnosis.h"
#include "oracles/Evidence.h"

namespace lanefuzz {

/// The finding for \p Use: a user, a producer and a result number.
Diagnosis describeWrongResult(llvm::StringRef Use);

/// The use that explains a failed assertion, or nothing. That is the case when
/// the node being combined reads a later result, and the assertion would hold
/// for that result's type but not for the type of result 0.
std::string resultBehindAssertion(const Evidence &Facts);

/// Whether resultBehindAssertion() could find something if it knew which node
/// was being combined. A compile with -debug-only=dagcombine prints that.
bool needsCombinerTrace(const Evidence &Facts);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLES_RESULTNUMBER_H
