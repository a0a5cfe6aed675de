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
  /// Whether that rests on a node which is only taken to keep a value.
  bool IsAssumed = false;
  /// Whether it is the first to give a node a boolean of the wrong form, and
  /// whether it starts from such a node.
  bool Misleads = false, IsMisled = false;
  /// A term that it starts from whose value belies what LLVM's analyses say, or
  /// 0.
  unsigned Belied = 0;
};

/// One for each step, on the arguments of \p Call. The marks of the first block
/// change the value if the DAG then gives the wrong lanes of \p Actual, and
/// lose it if the DAG leaves one of those open.
std::vector<StepCheck> checkSteps(const DagTrace &Trace, const Harness &Calls,
                                  const Trial &Call, llvm::StringRef Actual);
/// The same on fresh values in registers and in memory, which are as good in
/// one block as in another. They find only steps that change a value.
std::vector<StepCheck> checkStepsAfresh(const DagTrace &Trace,
                                        const Harness &Calls,
                                        const Trial &Call);

/// A node that does not fit its operands.
struct Misfit {
  const DagTrace::Birth *Node;
  std::string Detail;
};
/// Among those that \p Step has made.
std::optional<Misfit> findMisfit(const DagTrace &Trace,
                                 const DagTrace::Step &Step);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_STEPCHECKS_H
