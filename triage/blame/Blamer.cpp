#include "triage/blame/Blamer.h"

#include "ir/MainOperations.h"
#include "ir/Mir.h"
#include "oracles/Evidence.h"
#include "oracles/Judge.h"
#include "triage/blame/DagSteps.h"
#include "triage/blame/Failures.h"
#include "triage/blame/Passes.h"
#include "triage/blame/Selection.h"
#include "triage/blame/StepNames.h"

using namespace llvm;

namespace lanefuzz {

/// \p Seen, with the one call that goes wrong under \p Tools.
static Diagnosis wrongCallOf(const Failure &Seen, const Toolchain &Tools) {
  const Diagnosis Again = Seen.Found.Call.Set
                              ? judgeExecution(Tools, Seen.P, Seen.Found.Call)
                              : Diagnosis();
  return Again.Call.Set ? Again
                        : judgeExecution(Tools, Seen.P, {}, /*RunsMain=*/false);
}

/// Far quicker than findBlame(), as it looks only in the DAG.
static Blame findDagBlame(const Failure &Seen, const Toolchain &Tools,
                          bool WithCaller = false) {
  const Diagnosis Found =
      Tools.isLinkedTheSubject() ? wrongCallOf(Seen, Tools) : Diagnosis();
  return Found.Call.Set ? blameDagStep({Seen.P, Found.Call, Tools},
                                       Found.Function, WithCaller)
                        : Blame();
}

static Blame blameForbidden(const Failure &Seen, const Toolchain &Tools) {
  return isIllegal(Seen.Found)
             ? blameTrap({Seen.P, Seen.Found.Call, Tools}, Seen.Found)
             : Blame();
}

Blame findEarlyBlame(const Failure &Seen, const Toolchain &Tools) {
  constexpr size_t MaxInstructions = 40;
  if (Seen.Found.Kind != Verdict::Miscompile ||
      countInstructions(Seen.P.module()) > MaxInstructions)
    return {};
  const Blame Trap = blameForbidden(Seen, Tools);
  return Trap.Rewrite.empty() ? findDagBlame(Seen, Tools) : Trap;
}

std::optional<bool> restoreLostStep(Failure Whole, const Blame &Before,
                                    Failure &Small, Blame &Fault,
                                    const Toolchain &Tools, Deadline End) {
  if (Before.Sureness != Confidence::Certain ||
      Small.Found.Kind != Verdict::Miscompile || Before.Site.empty() ||
      Fault.Place == Before.Place ||
      findDagBlame(Whole, Tools).Place != Before.Place)
    return std::nullopt;
  const bool Finished = Whole.reduce(Tools, End, [&](const Program &P) {
    return findDagBlame({P.clone(), {}}, Tools).Place == Before.Place;
  });
  Small = std::move(Whole);
  Fault = findDagBlame(Small, Tools);
  return Finished;
}

static Blame blameWrongCode(const Failure &Small, const Toolchain &Tools) {
  Blame Step = findDagBlame(Small, Tools, /*WithCaller=*/true);
  // A DAG may be built wrong because the IR already is.
  if (Step.Sureness == Confidence::Certain && !Step.Site.empty())
    return Step;
  const Diagnosis Found = wrongCallOf(Small, Tools);
  if (!Found.Call.Set)
    return {};
  const Retrial Again(Small.P, Found.Call, Tools);
  if (Blame Pass = blameIrPass(Again, Found.Function); Pass.isKnown())
    return Pass;
  if (Step.Sureness == Confidence::Certain)
    return Step;
  // A step that is only needed may lead up to a pass that is at fault.
  if (Blame Pass = blameMachinePass(Again); Pass.isKnown())
    return Pass;
  Blame Last = Tools.isLinkedTheSubject() ? Step : blameCombineByNumber(Again);
  if (Last.isKnown() || !usesGlobalIsel(Small.P.Config) ||
      Again.run("-global-isel=0 -fast-isel=0") != Retrial::Answer::Right)
    return Last;
  // That is several passes, so it tells no bug from another.
  return {.In = Stage::Selection,
          .Sureness = Confidence::Likely,
          .Pass = "GlobalISel",
          .Evidence = "The code is right with SelectionDAG, and no pass that "
                      "can be skipped is needed."};
}

Blame findBlame(const Failure &Small, const Toolchain &Tools) {
  if (const StringRef Passes = passesOf(Small.P.Config);
      !Passes.empty() &&
      (Small.Found.Kind == Verdict::Miscompile || !Passes.contains(',')))
    return {.In = Stage::MachinePass,
            .Sureness =
                Passes.contains(',') ? Confidence::Likely : Confidence::Certain,
            .Pass = Passes.str(),
            .Function = Evidence(Small.Found.Log).culprit(),
            .Evidence =
                "The MIR is right before it, and no other pass is tested."};
  if (Small.Found.Kind != Verdict::Miscompile)
    return blameFailedCompile(Small, Tools);
  Blame Trap = blameTrap({Small.P, Small.Found.Call, Tools}, Small.Found);
  // Leaving out any step that leads up to the instruction would seem to mend
  // it.
  if (Small.Found.LacksFeature ||
      (!Trap.Rewrite.empty() && isIllegal(Small.Found)))
    return Trap;
  Blame Step = blameWrongCode(Small, Tools);
  return Trap.isKnown() && Step.Rewrite.empty() &&
                 (!Step.isKnown() || Step.In == Stage::Selection)
             ? Trap
             : Step;
}

bool takesStep(const Program &P, const Blame &Fault, const Toolchain &Tools) {
  if (Fault.Site.empty() || Fault.In == Stage::MachinePass ||
      !Tools.isLinkedTheSubject())
    return true;
  const std::optional<DagTrace> Trace = traceOf(P, Tools);
  auto IsChosen = [&](const DagTrace::Edit &Each) {
    Blame Maker;
    nameEditor(Maker, Each.Stack);
    return Maker.Function == Fault.Function;
  };
  auto IsTaken = [&](const DagTrace::Step &Step) {
    return !Step.isMark() &&
           describeStep(*Trace, Step, P).Function == Fault.Function;
  };
  return Trace &&
         (any_of(Trace->ByHand, IsChosen) || any_of(Trace->Steps, IsTaken));
}

} // namespace lanefuzz
