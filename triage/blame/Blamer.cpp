#include "triage/blame/Blamer.h"

#include "oracles/Miscompile.h"
#include "triage/blame/DagSteps.h"
#include "triage/blame/Failures.h"
#include "triage/blame/Passes.h"

using namespace llvm;

namespace lanefuzz {

Blame findBlame(const Failure &Small, const Toolchain &Tools) {
  if (Small.Found.Kind != Verdict::Miscompile)
    return blameFailedCompile(Small, Tools);
  const Diagnosis Found = judgeExecution(Tools, Small.P, Small.Found.Call);
  const Diagnosis Fresh =
      Found.Call.Set ? Found : judgeExecution(Tools, Small.P);
  if (!Fresh.Call.Set)
    return {};
  const Retrial Again(Small.P, Fresh.Call, Tools);
  if (Blame Pass = blameIrPass(Again, Fresh.Function); Pass.isKnown())
    return Pass;
  const Blame Step = Tools.isLinkedTheSubject()
                         ? blameDagStep(Again, Fresh.Function)
                         : Blame();
  if (Step.Sureness == Confidence::Certain)
    return Step;
  if (Blame Pass = blameMachinePass(Again); Pass.isKnown())
    return Pass;
  return Tools.isLinkedTheSubject() ? Step : blameCombineByNumber(Again);
}

} // namespace lanefuzz
