#include "triage/blame/Failures.h"

#include "oracles/Evidence.h"
#include "support/Pattern.h"
#include "triage/blame/StepNames.h"

#include "triage/blame/DagSteps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanefuzz {

static Blame blameLoop(const Failure &Small, const Toolchain &Tools) {
  const std::optional<DagTrace> Trace = DagTrace::parse(
      Tools.Tested.compile(Small.P.toInput(), {.Trace = true}).Output);
  constexpr size_t Sample = 200;
  if (!Trace || Trace->Steps.size() < 2 * Sample)
    return {};
  Blame Fault;
  std::set<std::string> Seen;
  std::vector<std::string> Functions, Reusers;
  for (const DagTrace::Step &Step : ArrayRef(Trace->Steps).take_back(Sample)) {
    const std::string &Old = Trace->Terms[Step.Old.Term].Name;
    if (Step.New.empty() || !Seen.insert(makerOf(Step.Stack) + Old).second)
      continue;
    Blame One = describeStep(*Trace, Step, Small.P);
    // A step that makes nothing leaves no stack, so only its pass is known.
    if (Step.Stack.empty()) {
      Reusers.push_back(formatv("{0} putting back {1} for {2}", One.Pass,
                                Trace->Terms[Step.New[0].Term].Name, Old));
      continue;
    }
    if (!One.Function.empty())
      Functions.push_back(One.Function);
    if (!Fault.isKnown())
      Fault = std::move(One);
  }
  sort(Functions);
  Functions.erase(unique(Functions), Functions.end());
  if (Functions.empty())
    return {};
  // With two makers, the steps that make nothing only tidy up after them.
  if (Functions.size() == 1)
    append_range(Functions, Reusers);
  Fault.Function = Fault.Place = join(Functions, ", ");
  Fault.Callers = Fault.Made = {};
  Fault.Rewrite = Fault.Site = "";
  std::tie(Fault.File, Fault.Line) = std::pair("", 0);
  Fault.Sureness = Confidence::Certain;
  Fault.Evidence = "Only these change the DAG in the last rounds of the loop.";
  return Fault;
}

static Stage stageOfPass(StringRef Pass) {
  return occurs(Pass, compiled("(?i)select|isel"))      ? Stage::Selection
         : occurs(Pass, compiled("(?i)prologue|frame")) ? Stage::Frame
                                                        : Stage::MachinePass;
}

/// For a compile that has died outside the phases of a DAG.
static Stage stageOfPass(const Evidence &Facts) {
  auto IsIn = [&](const char *Pattern) {
    return any_of(Facts.notes(note::Frame), [&](StringRef Frame) {
      return occurs(Frame, compiled(Pattern));
    });
  };
  return IsIn("SelectionDAGBuilder|LowerArguments") ? Stage::DagBuilding
         : matches(Facts.Pass,
                   compiled(R"(IRTranslator|\w*Legalizer\w*|RegBankSelect)"))
             ? Stage::Generic
         : IsIn("MachineFunctionPass") ? stageOfPass(Facts.Pass)
                                       : Stage::IrPass;
}

/// The first pass after which the machine verifier objects.
static Blame blameBadMachineCode(const Failure &Small, const Toolchain &Tools) {
  Input In = Small.P.toInput();
  In.Config.set("verify-machineinstrs");
  const std::string Log = Tools.Tested.compile(In, {}).Log;
  std::string Pass, Complaint, Instruction;
  if (!occurs(Log, compiled(R"((?m)^# After ([^\n]+))"), Pass) ||
      !occurs(Log, compiled(R"(\*\*\* Bad machine code: ([^\n]*?) \*\*\*)"),
              Complaint))
    return {};
  occurs(Log, compiled(R"(- instruction: (?:\d+B\s+)?([^\n]*\n))"),
         Instruction);
  return {.In = stageOfPass(Pass),
          .Sureness = Confidence::Certain,
          .Pass = Pass,
          .After = Instruction,
          .Evidence =
              "The verifier first objects after this pass: " + Complaint + ".",
          .Place = Pass};
}

/// A backend's own node has no pattern, so the backend should not have made it.
static Blame blameOwnNode(const Failure &Small, const Toolchain &Tools) {
  std::string Node;
  const std::optional<DagTrace> Trace =
      Tools.isLinkedTheSubject() &&
              occurs(Small.Found.Log,
                     compiled(R"(Cannot select: [^=\n]*= (\w+::\w+))"), Node)
          ? traceOf(Small.P, Tools)
          : std::nullopt;
  Blame Fault = Trace ? describeMaking(*Trace, Node, {}, Small.P) : Blame();
  Fault.Sureness = Confidence::Likely;
  Fault.Evidence =
      "This step makes the " + Node + " for which there is no pattern.";
  Fault.Place = Fault.Rewrite = Fault.Site = "";
  return Fault;
}

Blame blameFailedCompile(const Failure &Small, const Toolchain &Tools) {
  const Evidence Facts(Small.Found.Log);
  if (Small.Found.Kind == Verdict::Hang)
    return Facts.Ending == note::DagLoop && Tools.isLinkedTheSubject()
               ? blameLoop(Small, Tools)
               : Blame();
  if (Blame Maker = blameOwnNode(Small, Tools); Maker.isKnown())
    return Maker;
  const Stage Phase =
      StringSwitch<Stage>(Facts.note(note::Phase))
          .Case("DAG combining", Stage::Combine)
          .Case("type legalization", Stage::TypeLegalization)
          .Case("operation legalization", Stage::OperationLegalization)
          .Case("selection", Stage::Selection)
          .Default(Stage::Unknown);
  if (Phase == Stage::Unknown && Facts.metLimit())
    return {};
  if (const Blame Earlier =
          Phase == Stage::Unknown ? blameBadMachineCode(Small, Tools) : Blame();
      Earlier.isKnown() || (Phase == Stage::Unknown && Facts.Pass.empty()))
    return Earlier;
  return {.In = Phase == Stage::Unknown ? stageOfPass(Facts) : Phase,
          .Sureness = Confidence::Likely,
          .Pass = Facts.Pass,
          .Function = Phase == Stage::Selection &&
                              Small.Found.Kind == Verdict::CannotSelect
                          ? ""
                          : Facts.culprit(),
          .Evidence =
              "The compile fails here. An earlier step may have led up to it."};
}

} // namespace lanefuzz
