#include "triage/blame/DagSteps.h"

#include "execution/harness/Subject.h"
#include "ir/FastMath.h"
#include "ir/MainOperations.h"
#include "oracles/Evidence.h"
#include "support/Pattern.h"
#include "support/Process.h"
#include "triage/blame/StepChecks.h"
#include "triage/blame/StepNames.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

using Answer = Retrial::Answer;

namespace {
class Suspects {
public:
  Suspects(const Retrial &Again, const DagTrace &Trace,
           std::vector<StepCheck> Checks)
      : Again(Again), Trace(Trace), Checks(std::move(Checks)) {}

  Blame choose() {
    if (const auto Step = firstThat(StepEffect::Changes))
      return blame(*Step, Confidence::Certain,
                   "On the failing arguments, " + Checks[*Step].Detail + ".");
    // All other evidence rests on having seen the later steps.
    if (!Trace.IsWhole)
      return {};
    // A step before the one at fault may be needed too, to lead up to it. One
    // after it is not.
    if (const auto Step = lastNeeded())
      return blameAsNeeded(*Step);
    if (const auto Step = firstThat(StepEffect::Loses))
      return blame(*Step, Confidence::Likely,
                   "After this step, " + Checks[*Step].Detail + ".");
    return byElimination();
  }

private:
  Answer withoutStep(size_t Step) {
    constexpr size_t MaxTried = 60;
    const uint64_t Key = Trace.Steps[Step].Key;
    if (!Key || stopRequested() ||
        (!Tried.contains(Key) && Tried.size() >= MaxTried))
      return Answer::CannotTell;
    const auto [Known, IsNew] = Tried.try_emplace(Key);
    if (IsNew)
      Known->second = Again.run("", Key);
    return Known->second;
  }

  std::optional<size_t> firstThat(StepEffect Effect) {
    for (const size_t Step : seq(Checks.size()))
      if (Checks[Step].Effect == Effect && withoutStep(Step) != Answer::Wrong)
        return Step;
    return std::nullopt;
  }

  std::optional<size_t> lastNeeded() {
    for (const size_t Step : reverse(seq(Checks.size())))
      if (Checks[Step].Effect != StepEffect::Keeps &&
          withoutStep(Step) == Answer::Right)
        return Step;
    return std::nullopt;
  }

  Blame blameAsNeeded(size_t Step) const {
    return blame(Step, Confidence::Likely,
                 "The code is right without this step, and wrong without any "
                 "later one.");
  }

  /// The lowerings of these run for nearly every program.
  bool isRoutine(const DagTrace::Step &Step) const {
    static const RE2 Routine(
        R"((?i).*(constant\w*|address|index|load|store|splat_vector|undef|poison|vscale|bitcast|copy\w+|tokenfactor|merge_values|br\w*))");
    return Step.How == DagTrace::Relation::Start ||
           makerOf(Step).ends_with("LibCall") ||
           Step.Phase == DagPhase::Select ||
           matches(Trace.Terms[Step.Old.Term].Name, Routine);
  }

  /// Nearly every lowering is made of these, so they are well tried.
  bool isCommonplace(const DagTrace::Step &Step) const {
    static const RE2 Common(
        R"((?i)build_vector|concat_vectors|(insert|extract)_(subvector|vector_elt)|vector_shuffle|scalar_to_vector|step_vector|setcc|v?select|\w+_extend(_inreg)?|truncate|add|sub|mul|and|or|xor|shl|sr[al]|.*::.*)");
    return matches(Trace.Terms[Step.Old.Term].Name, Common);
  }

  Blame byElimination() {
    std::map<std::string, size_t> ByMaker;
    bool AnyIsOpen = false;
    for (const bool WithCommon : {true, false}) {
      ByMaker.clear();
      for (const auto &[Index, Step] : enumerate(Trace.Steps))
        if (Checks[Index].Effect == StepEffect::Unknown && !isRoutine(Step) &&
            !Step.Stack.empty() && (WithCommon || !isCommonplace(Step)) &&
            withoutStep(Index) == Answer::CannotTell)
          ByMaker.try_emplace(makerOf(Step), Index);
      if (ByMaker.size() == 1)
        return blame(ByMaker.begin()->second, Confidence::Likely,
                     "Every other step keeps the value, is not needed, or is "
                     "taken for most programs.");
      AnyIsOpen |= !ByMaker.empty();
    }
    if (AnyIsOpen || Checks.front().Effect != StepEffect::Keeps ||
        usesGlobalIsel(Again.P.Config))
      return {};
    return {.In = Stage::Selection,
            .Sureness = Confidence::Likely,
            .Pass = "SelectionDAGISel",
            .Evidence = "The DAG is right as it is built, and no step is seen "
                        "to change that before its patterns are matched.",
            .Place = formatv("the patterns of {0} for {1}",
                             backendOf(Again.P.Config).Name,
                             join(mainFamilies(Again.P), ", "))};
  }

  Blame blame(size_t Step, Confidence Sureness, std::string Evidence) const {
    Blame Fault =
        describeStep(Trace, Trace.Steps[Step], backendOf(Again.P.Config).Name);
    // A flag that a reduction has left allows another translation.
    if (Fault.In == Stage::DagBuilding)
      Fault.Place =
          Fault.Pass + ", for " + join(mainFamilies(Again.P), ", ") +
          (any_of(instructions(*firstBodyOf(Again.P)), hasFastMathFlags)
               ? " with flags"
               : "");
    Fault.Sureness = Sureness;
    Fault.Evidence = std::move(Evidence);
    return Fault;
  }

  const Retrial &Again;
  const DagTrace &Trace;
  const std::vector<StepCheck> Checks;
  std::map<uint64_t, Answer> Tried;
};
} // namespace

Blame blameDagStep(const Retrial &Again, StringRef Function) {
  const auto &[P, Call, Tools] = Again;
  const llvm::Function *Wrong = P.module().getFunction(Function);
  const auto One =
      Wrong ? Subject::of(P, *Wrong, Call.Bits) : failure("no function");
  if (!One.ok())
    return {};
  Input In = (*One)->P.toInput();
  In.Config.set("filetype", "obj");
  const std::optional<DagTrace> Trace =
      DagTrace::parse(Tools.Tested.compile(In, {.Trace = true}).Output);
  const std::optional<std::pair<Trial, std::string>> Made =
      Tools.Emulators.replay(**One, Tools.Tested, Call);
  if (!Trace || Trace->Steps.empty() || !Made)
    return {};
  return Suspects(Again, *Trace,
                  checkSteps(*Trace, *(*One)->Calls, Made->first, Made->second))
      .choose();
}

} // namespace lanefuzz
