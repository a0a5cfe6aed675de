#include "triage/blame/StepNames.h"

#include "oracles/Evidence.h"
#include "sandbox/Backtrace.h"
#include "support/Pattern.h"

#include "compat/Version.h"
#include "ir/Families.h"
#include "ir/MainOperations.h"
#include "support/Files.h"
#include "targets/Machine.h"
#include "triage/blame/NodePrinter.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace lanefuzz {

static bool buildsForOthers(StringRef Function) {
  static const RE2 Builder(
      R"((\w+::)?(get|convert|construct|create|emit)[A-Z]\w*|\w*TargetLowering::LowerCall\w*|SelectionDAG::.*|function_ref::.*|TargetLowering::makeLibCall|\w*(MIR|IR)Builder\w*::.*|Machine(Function|BasicBlock|Instr\w*|RegisterInfo)::.*|BuildMI|\w+Operator::Create\w*|saveUsesAndErase|eraseInstrs?|CombinerHelper::(replace|erase|applyBuildFn)\w*)");
  return (isHelperFunction(Function) || matches(Function, Builder)) &&
         !Function.starts_with("SelectionDAG::Unroll");
}

/// From the function that decided to make the nodes, outwards. \p Inlined adds
/// those that only line tables know.
static std::vector<SourcePlace> callersOf(ArrayRef<uint64_t> Stack,
                                          bool Inlined) {
  std::vector<SourcePlace> Found;
  for (const uint64_t Address : Stack) {
    const std::vector<SourcePlace> Places =
        Inlined ? sourcePlacesOf(Address) : std::vector<SourcePlace>();
    // Line tables name an inlined function without its class.
    for (const SourcePlace &Each : Places)
      if (!buildsForOthers(Each.Function) &&
          !buildsForOthers(Places.back().Function) &&
          !Each.File.ends_with("/SelectionDAG.h"))
        Found.push_back(Each);
    for (const std::string &Name : nameFrames(bit_cast<void *>(Address)))
      if (!Inlined && !buildsForOthers(Name))
        Found.push_back({Name});
  }
  return Found;
}

std::string makerOf(ArrayRef<uint64_t> Stack) {
  const std::vector<SourcePlace> Callers = callersOf(Stack, /*Inlined=*/false);
  return Callers.empty() ? "" : Callers.front().Function;
}

std::string siteOf(ArrayRef<uint64_t> Stack, StringRef Circumstances) {
  const auto *Address = find_if(
      Stack, [&](uint64_t Each) { return !makerOf(ArrayRef(Each)).empty(); });
  return Address == Stack.end()
             ? ""
             : contentName(formatv("{0} {1} {2} {3}", llvmBuildId(),
                                   makerOf(Stack), offsetInBinary(*Address),
                                   Circumstances)
                               .str(),
                           12);
}

static std::pair<Stage, StringRef> stageOf(const DagTrace::Step &Step) {
  if (Step.Phase == DagPhase::Generic && Step.How != DagTrace::Relation::End)
    return {Stage::Generic, Step.Pass};
  if (Step.Phase == DagPhase::Generic)
    return {Stage::Selection, "InstructionSelect"};
  if (Step.How == DagTrace::Relation::Start)
    return {Stage::DagBuilding, "SelectionDAGBuilder"};
  switch (Step.Phase) {
  case DagPhase::LegalizeTypes:
    return {Stage::TypeLegalization, "DAGTypeLegalizer"};
  case DagPhase::LegalizeVectors:
    return {Stage::OperationLegalization, "VectorLegalizer"};
  case DagPhase::Legalize:
    return {Stage::OperationLegalization, "SelectionDAGLegalize"};
  case DagPhase::Select:
    return {Stage::Selection, "SelectionDAGISel"};
  default:
    return {Stage::Combine, "DAGCombiner"};
  }
}

/// What tells one rewrite of a function from the others.
static std::string describeNodes(const DagTrace &Trace,
                                 const DagTrace::Step &Step) {
  const DagTrace::Term &Old = Trace.Terms[Step.Old.Term],
                       &New =
                           Trace
                               .Terms[Step.Made ? Step.Made : Step.New[0].Term];
  if (Old.Name == "store")
    return ", on a store of " +
           replaceAll(Old.Detail,
                      compiled(R"(^(?:nx)?(?:v\d+)?(i1$|[a-z]+).*)"), R"(\1)");
  // Such a rewrite moves any operation across the node.
  const bool Moves = any_of(Old.Operands, [&](DagTrace::Value Each) {
    return Trace.Terms[Each.Term].Name == New.Name;
  });
  return ", from " + Old.Name + " to " +
         (Moves ? "its operand's operation" : New.Name);
}

/// The node for which the function that has done most of \p Step was last at
/// work. That may be a helper, whose result its caller has only wrapped.
static DagTrace::Birth chiefBirthOf(const DagTrace::Step &Step) {
  const std::string Outer = makerOf(Step.Stack);
  MapVector<std::string, std::vector<const DagTrace::Birth *>,
            StringMap<unsigned>>
      ByMaker;
  ByMaker[Outer];
  for (const DagTrace::Birth &Each : Step.AlsoMade)
    if (const std::vector<SourcePlace> Callers =
            callersOf(Each.Stack, /*Inlined=*/false);
        any_of(Callers,
               [&](const SourcePlace &One) { return One.Function == Outer; }))
      ByMaker[Callers.front().Function].push_back(&Each);
  const auto &[Maker, Made] =
      *max_element(ByMaker, [](const auto &L, const auto &R) {
        return L.second.size() < R.second.size();
      });
  return Maker == Outer ? DagTrace::Birth{Step.Made, Step.Stack}
                        : *Made.front();
}

/// One name for the nodes that one piece of code takes.
static std::string kinOf(const std::string &Node) {
  const std::string Plain = replaceAll(Node, compiled("^(vp|strict)_"), "");
  return matches(Plain, compiled("fneg|fabs|f?copysign")) ? "a change of sign"
         : matches(Plain, compiled("fsh[lr]"))            ? "a funnel shift"
                                                          : opcodeFamily(Plain);
}

/// The operations under the old value of \p Step that its new ones do without,
/// the nearest first.
static std::vector<std::string> matchedBy(const DagTrace &Trace,
                                          const DagTrace::Step &Step) {
  auto Below = [&](ArrayRef<DagTrace::Value> Roots) {
    SetVector<unsigned> Terms;
    for (const DagTrace::Value Each : Roots)
      Terms.insert(Each.Term);
    for (size_t Next = 0; Next < Terms.size(); ++Next)
      for (const DagTrace::Value Each : Trace.Terms[Terms[Next]].Operands)
        Terms.insert(Each.Term);
    return Terms;
  };
  const SetVector<unsigned> Kept = Below(Step.New);
  std::vector<std::string> Names;
  for (const unsigned Each : Below(Step.Old))
    if (const DagTrace::Term &Node = Trace.Terms[Each];
        (Each == Step.Old.Term ||
         (!Kept.contains(Each) && !Node.Operands.empty() &&
          !matches(Node.Name,
                   compiled("(?i)CopyFromReg|build_vector|splat_vector")))) &&
        !is_contained(Names, Node.Name))
      Names.push_back(Node.Name);
  return Names;
}

std::string modeOf(const Program &P) {
  const Function *Body = firstBodyOf(P);
  return std::string(P.Config.triple().isLittleEndian() ? "" : ", big-endian") +
         (Machine::of(P.Config, Body).isStreaming() ||
                  (Body && mayRunInEitherMode(P.Config, *Body))
              ? ", streaming"
              : "");
}

void nameEditor(Blame &Fault, const std::vector<uint64_t> &Stack) {
  constexpr size_t MaxCallers = 3;
  const std::vector<SourcePlace> Callers = callersOf(Stack, /*Inlined=*/true);
  for (const SourcePlace &Each : ArrayRef(Callers).take_front(MaxCallers + 1))
    if (Fault.Function.empty())
      std::tie(Fault.Function, Fault.File, Fault.Line) =
          std::tie(Each.Function, Each.File, Each.Line);
    else
      Fault.Callers.push_back(Each.Function);
}

/// Sets the place, the rewrite and the site of \p Fault.
static void identify(Blame &Fault, const DagTrace &Trace,
                     const DagTrace::Step &Step, const DagTrace::Birth &Chief,
                     const Program &P) {
  // Many rewrites are inlined into these, so the nodes must tell them apart.
  static const RE2 Dispatcher(
      R"((.*::)?(PerformDAGCombine|LowerOperation|ReplaceNodeResults|visit|combine|Run|Select|CheckComplexPattern|Expand(Node)?|Promote(Node)?|LegalizeOp|\w+(Result|Operand)|Simplify\w+|[lL]ower(VECTOR_SHUFFLE|BUILD_VECTOR)|visit[A-Z_]+|perform[A-Z_]+Combine|)$)");
  static const RE2 Generic(
      R"((DAGCombiner|DAGTypeLegalizer|VectorLegalizer|SelectionDAG(Legalize)?|TargetLowering|LegalizerHelper|CombinerHelper)::.*)");
  static const RE2 TakesManyNodes(
      R"(.*(Legalize|Combiner|Impl::).*|(.*::)?([lL]ower|perform|Promote|Expand|Unroll|visit)\w*)");
  auto Qualified = [&](const std::string &Maker) {
    return (Maker.empty() ? Fault.Pass : Maker) +
           (matches(Maker, Generic) ? ""
                                    : " of " + backendOf(P.Config).Name.str());
  };
  Fault.Place =
      Qualified(makerOf(Step.Stack)) + (matches(makerOf(Step.Stack), Dispatcher)
                                            ? describeNodes(Trace, Step)
                                            : "");

  const std::string Maker = makerOf(Chief.Stack);
  const bool IsDispatcher = matches(Maker, Dispatcher);
  std::set<std::string> From;
  for (const std::string &Each :
       ArrayRef(Fault.Matched)
           .take_front(IsDispatcher && Fault.In == Stage::Combine
                           ? 4
                           : IsDispatcher || matches(Maker, TakesManyNodes)))
    From.insert(kinOf(Each));
  Fault.Rewrite =
      Qualified(Maker) + (From.empty() ? "" : ", from " + join(From, " and ")) +
      (occurs(Maker, compiled("^\\w*Legalize\\w*::")) ? ""
       : Chief.Term ? ", to " + kinOf(Trace.Terms[Chief.Term].Name)
                    : ", to " + kinOf(Trace.Terms[Step.New[0].Term].Name) +
                          " as it was") +
      modeOf(P);
  Fault.Site =
      siteOf(Chief.Stack,
             (From.empty() ? "" : kinOf(Fault.Matched.front())) + modeOf(P));
}

Blame describeStep(const DagTrace &Trace, const DagTrace::Step &Step,
                   const Program &P, const DagTrace::Birth *AtFault) {
  const auto [In, Pass] = stageOf(Step);
  Blame Fault = {.In = In, .Pass = Pass.str()};
  NodePrinter Printer(Trace);
  if (Step.isMark()) {
    (Step.How == DagTrace::Relation::Start ? Fault.After : Fault.Before) =
        Printer.print(Step.Old);
    return Fault;
  }
  Fault.Before = Printer.print(Step.Old);
  Fault.Node = Printer.line(Step.Old.Term);
  Fault.After = Printer.print(Step.New);
  const DagTrace::Birth Chief = AtFault ? *AtFault : chiefBirthOf(Step);
  nameEditor(Fault, Chief.Stack);
  Fault.Matched = matchedBy(Trace, Step);
  if (Chief.Term)
    Fault.Made = {Trace.Terms[Chief.Term].Name};
  for (const DagTrace::Birth &Each : Step.AlsoMade)
    if (const std::string &Name = Trace.Terms[Each.Term].Name;
        !is_contained(Fault.Made, Name) &&
        makerOf(Each.Stack) == makerOf(Chief.Stack))
      Fault.Made.push_back(Name);
  identify(Fault, Trace, Step, Chief, P);
  return Fault;
}

Blame describeMaking(const DagTrace &Trace, StringRef Name,
                     ArrayRef<uint64_t> Stack, const Program &P) {
  for (const DagTrace::Step &Step : reverse(Trace.Steps))
    for (const DagTrace::Birth &Made : Step.AlsoMade)
      if (Trace.Terms[Made.Term].Name == Name &&
          (Stack.empty() || Stack.equals(Made.Stack)))
        return describeStep(Trace, Step, P, &Made);
  return {};
}

} // namespace lanefuzz
