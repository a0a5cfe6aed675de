#include "triage/blame/StepNames.h"

#include "oracles/Evidence.h"
#include "sandbox/Backtrace.h"
#include "support/Pattern.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

static bool buildsForOthers(StringRef Function) {
  static const RE2 Builder(
      R"((\w+::)?(get|convert|construct|create|emit)[A-Z]\w*|\w*TargetLowering::LowerCall\w*|SelectionDAG::.*|function_ref::.*|TargetLowering::makeLibCall)");
  return isHelperFunction(Function) || matches(Function, Builder);
}

/// From the function that decided to make the nodes, outwards. \p Inlined adds
/// those that only line tables know.
static std::vector<SourcePlace> callersOf(const DagTrace::Step &Step,
                                          bool Inlined) {
  std::vector<SourcePlace> Found;
  for (const uint64_t Address : Step.Stack) {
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

std::string makerOf(const DagTrace::Step &Step) {
  const std::vector<SourcePlace> Callers = callersOf(Step, /*Inlined=*/false);
  return Callers.empty() ? "" : Callers.front().Function;
}

namespace {
/// Prints as LLVM's dumps do, with one numbering for before and after.
class NodePrinter {
public:
  explicit NodePrinter(const DagTrace &Trace) : Trace(Trace) {}

  /// The few nodes that lead to \p Roots, but for those printed before.
  std::string print(ArrayRef<DagTrace::Value> Roots) {
    constexpr size_t MaxLines = 6;
    SetVector<unsigned> Nearest;
    for (const DagTrace::Value Each : Roots)
      Nearest.insert(Each.Term);
    for (size_t Next = 0; Next < Nearest.size(); ++Next)
      for (const DagTrace::Value Each : Trace.Terms[Nearest[Next]].Operands)
        if (Nearest.size() < MaxLines && !isInline(Each.Term) &&
            !Printed.contains(Each.Term))
          Nearest.insert(Each.Term);
    std::vector<unsigned> Order(Nearest.begin(), Nearest.end());
    sort(Order);
    std::string Text;
    for (const unsigned Each : Order)
      Text += line(Each) + "\n";
    // What the old nodes were made of is no news afterwards.
    while (!Order.empty()) {
      const unsigned Each = Order.back();
      Order.pop_back();
      if (Printed.insert(Each).second)
        for (const DagTrace::Value Operand : Trace.Terms[Each].Operands)
          Order.push_back(Operand.Term);
    }
    return Text;
  }

  std::string line(unsigned Id) {
    const DagTrace::Term &Node = Trace.Terms[Id];
    std::vector<std::string> Operands;
    for (const DagTrace::Value Each : Node.Operands)
      if (!Trace.Terms[Each.Term].Name.ends_with("Register"))
        Operands.push_back(operand(Each));
    std::string Traits;
    for (const std::string &Each : Node.Traits)
      if (!Each.starts_with("true"))
        Traits += " " + Each;
    return StringRef(formatv("{0}: {1} = {2}{3} {4}", numberOf(Id),
                             join(Node.Types, ","), nameOf(Node), Traits,
                             join(Operands, ", "))
                         .str())
        .rtrim()
        .str();
  }

private:
  bool isInline(unsigned Id) const { return Trace.Terms[Id].Operands.empty(); }
  std::string numberOf(unsigned Id) {
    return "t" + std::to_string(
                     Numbers.try_emplace(Id, Numbers.size() + 1).first->second);
  }
  static std::string nameOf(const DagTrace::Term &Node) {
    if (Node.Name == "vector_shuffle")
      return replaceAll(
          formatv("vector_shuffle<{0:$[,]}>",
                  make_range(Node.Numbers.begin(), Node.Numbers.end())),
          compiled("-1"), "u");
    return Node.Detail.empty() || Node.Name.ends_with("Pool")
               ? Node.Name
               : Node.Name + "<" + Node.Detail + ">";
  }
  std::string operand(DagTrace::Value Of) {
    const DagTrace::Term &Node = Trace.Terms[Of.Term];
    if (!isInline(Of.Term))
      return numberOf(Of.Term) +
             (Of.Result ? ":" + std::to_string(Of.Result) : "");
    if (Node.Name.ends_with("Constant") || Node.Name.ends_with("ConstantFP"))
      return (Node.Detail.size() == 1 && isDigit(Node.Detail[0]) ? "" : "0x") +
             Node.Detail;
    return nameOf(Node);
  }

  const DagTrace &Trace;
  std::map<unsigned, unsigned> Numbers;
  DenseSet<unsigned> Printed;
};
} // namespace

static std::pair<Stage, StringRef> stageOf(const DagTrace::Step &Step) {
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

Blame describeStep(const DagTrace &Trace, const DagTrace::Step &Step,
                   StringRef Backend) {
  const auto [In, Pass] = stageOf(Step);
  Blame Fault = {.In = In, .Pass = Pass.str()};
  NodePrinter Printer(Trace);
  if (In == Stage::DagBuilding) {
    Fault.After = Printer.print(Step.Old);
    return Fault;
  }
  Fault.Before = Printer.print(Step.Old);
  Fault.Node = Printer.line(Step.Old.Term);
  Fault.After = Printer.print(Step.New);

  constexpr size_t MaxCallers = 3;
  const std::vector<SourcePlace> Callers = callersOf(Step, /*Inlined=*/true);
  for (const SourcePlace &Each : ArrayRef(Callers).take_front(MaxCallers + 1))
    if (Fault.Function.empty())
      std::tie(Fault.Function, Fault.File, Fault.Line) =
          std::tie(Each.Function, Each.File, Each.Line);
    else
      Fault.Callers.push_back(Each.Function);

  // Many rewrites are inlined into these, so the nodes must tell them apart.
  static const RE2 Dispatcher(
      R"((.*::)?(PerformDAGCombine|LowerOperation|ReplaceNodeResults|visit|combine|Run|Select|CheckComplexPattern|Expand(Node)?|Promote(Node)?|LegalizeOp|\w+(Result|Operand)|Simplify\w+|[lL]ower(VECTOR_SHUFFLE|BUILD_VECTOR)|visit[A-Z_]+|perform[A-Z_]+Combine|)$)");
  static const RE2 Generic(
      R"((DAGCombiner|DAGTypeLegalizer|VectorLegalizer|SelectionDAGLegalize|TargetLowering)::.*)");
  const std::string Maker = makerOf(Step);
  Fault.Place = (Maker.empty() ? Pass.str() : Maker) +
                (matches(Maker, Generic) ? "" : " of " + Backend.str());
  if (matches(Maker, Dispatcher))
    Fault.Place += describeNodes(Trace, Step);
  return Fault;
}

} // namespace lanefuzz
