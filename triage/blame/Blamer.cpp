#include "triage/blame/Blamer.h"

#include "oracles/Miscompile.h"
#include "triage/blame/DagSteps.h"
#include "triage/blame/Failures.h"
#include "triage/blame/Passes.h"

using namespace llvm;

namespace lanefuzz {

/// \p Seen, with the one call that goes wrong under \p Tools.
static Diagnosis wrongCallOf(const Failure &Seen, const Toolchain &Tools) {
  const Diagnosis Again = Seen.Found.Call.Set
                              ? judgeExecution(Tools, Seen.P, Seen.Found.Call)
                              : Diagnosis();
  return Again.Call.Set ? Again
                        : judgeExecution(Tools, Seen.P, {.RunsMain = false});
}

Blame findDagBlame(const Failure &Seen, const Toolchain &Tools) {
  const Diagnosis Found =
      Tools.isLinkedTheSubject() ? wrongCallOf(Seen, Tools) : Diagnosis();
  return Found.Call.Set
             ? blameDagStep({Seen.P, Found.Call, Tools}, Found.Function)
             : Blame();
}

Blame findBlame(const Failure &Small, const Toolchain &Tools) {
  if (Small.Found.Kind != Verdict::Miscompile)
    return blameFailedCompile(Small, Tools);
  const Blame Step = findDagBlame(Small, Tools);
  // A DAG may be built wrong because the IR already is.
  if (Step.Sureness == Confidence::Certain && Step.In != Stage::DagBuilding)
    return Step;
  const Diagnosis Found = wrongCallOf(Small, Tools);
  if (!Found.Call.Set)
    return {};
  const Retrial Again(Small.P, Found.Call, Tools);
  if (Blame Pass = blameIrPass(Again, Found.Function); Pass.isKnown())
    return Pass;
  if (Step.Sureness == Confidence::Certain)
    return Step;
  if (Blame Pass = blameMachinePass(Again); Pass.isKnown())
    return Pass;
  return Tools.isLinkedTheSubject() ? Step : blameCombineByNumber(Again);
}

} // namespace lanefuzz
