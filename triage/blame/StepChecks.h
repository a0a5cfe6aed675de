// Finds the steps of a trace in which a value changes.

#ifndef LANEFUZZ_TRIAGE_BLAME_STEPCHECKS_H
#define LANEFUZZ_TRIAGE_BLAME_STEPCHECKS_H

#include "codegen/probe/DagTrace.h"
#include "execution/harness/Trial.h"

namespace lanefuzz {

enum class StepEffect : uint8_t {
  /// A node before or after it is not understood.
  Unknown,
  Keeps,
  /// A lane that had a value has none after it, or none that can be shown.
  Loses,
  Changes,
};

struct StepCheck {
  StepEffect Effect = StepEffect::Unknown;
  /// A sentence on what it loses or changes.
  std::string Detail;
};

/// One for each step, on the arguments of \p Call. The first step changes the
/// value if the DAG, as it was built, gives the wrong lanes of \p Actual, and
/// loses it if the DAG leaves one of those open.
std::vector<StepCheck> checkSteps(const DagTrace &Trace, const Harness &Calls,
                                  const Trial &Call, llvm::StringRef Actual);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_STEPCHECKS_H
