#include "codegen/probe/Watcher.h"

#include "codegen/probe/Breakpoints.h"
#include "codegen/probe/Stacks.h"
#include "support/Pattern.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace lanefuzz {

std::string plainName(StringRef Name) {
  static const RE2 Noise(R"(^.*::|^llvm\.|^int_|[._])"),
      Masked("^masked(load|store|gather|scatter)$");
  return replaceAll(replaceAll(Name.lower(), Noise, ""), Masked, R"(m\1)");
}

class Watcher::Listener : public SelectionDAG::DAGUpdateListener {
public:
  Listener(Watcher &Owner, SelectionDAG &Graph)
      : DAGUpdateListener(Graph), Owner(Owner) {}
  void NodeInserted(SDNode *Node) override { Owner.noteMade(*Node); }
  void NodeDeleted(SDNode *Node, SDNode *) override { Owner.Made.erase(Node); }

private:
  Watcher &Owner;
};

Watcher::Watcher(ArrayRef<Watch> Watches, FeatureList &Features)
    : Watches(Watches), Features(Features), HasRun(Watches.size()),
      IsMarked(Watches.size()) {
  takeReachedBreakpoints();
  finishFunction();
}

Watcher::~Watcher() { finishFunction(); }

void Watcher::finishFunction() {
  const std::vector<uintptr_t> Reached = takeReachedBreakpoints();
  for (const auto &[Index, Each] : enumerate(Watches)) {
    if ((HasRun[Index] ||
         any_of(Each.Stops,
                [&](uintptr_t Stop) { return is_contained(Reached, Stop); })) &&
        (IsMarked[Index] || Each.Marks.empty()))
      Features.addWatch(Index);
    setBreakpoints(Each.Stops);
  }
  HasRun.reset();
  IsMarked.reset();
}

void Watcher::startBlock(SelectionDAG &Graph) {
  Dag = &Graph;
  Listening = new Listener(*this, Graph);
  for (const SDNode &Node : Graph.allnodes())
    observe(Node);
}

void Watcher::finishBlock() {
  delete std::exchange(Listening, nullptr);
  Dag = nullptr;
  Made.clear();
}

StringRef Watcher::nameOf(const SDNode &Node) {
  static std::map<std::tuple<unsigned, unsigned, uint64_t>, std::string> Known;
  const unsigned Opcode = Node.getOpcode();
  const bool HasChain =
      Opcode == ISD::INTRINSIC_W_CHAIN || Opcode == ISD::INTRINSIC_VOID;
  const auto [Entry, IsNew] =
      Known.try_emplace({Dag->getTarget().getTargetTriple().getArch(), Opcode,
                         HasChain || Opcode == ISD::INTRINSIC_WO_CHAIN
                             ? Node.getConstantOperandVal(HasChain)
                             : 0});
  if (IsNew)
    Entry->second = plainName(Node.getOperationName(Dag));
  return Entry->second;
}

/// \p Root and the nearest nodes that feed it.
static SmallSetVector<const SDNode *, 16> treeOf(const SDNode &Root,
                                                 size_t MaxNodes) {
  SmallSetVector<const SDNode *, 16> Nodes;
  Nodes.insert(&Root);
  for (size_t Next = 0; Next < Nodes.size() && Nodes.size() < MaxNodes; ++Next)
    for (const SDValue Operand : Nodes[Next]->op_values())
      if (Operand->getNumOperands() > 0 &&
          Operand.getOpcode() != ISD::CopyFromReg)
        Nodes.insert(Operand.getNode());
  return Nodes;
}

Watcher::Names Watcher::namesBelow(const SDNode &Root) {
  Names Found;
  for (const SDNode *Each : treeOf(Root, 12))
    Found.push_back(nameOf(*Each));
  return Found;
}

void Watcher::observe(const SDNode &Node) {
  if (Node.getNumOperands() == 0)
    return;
  const StringRef Name = nameOf(Node);
  Names Below;
  for (const auto &[Index, Each] : enumerate(Watches)) {
    if (is_contained(Each.Marks, Name))
      IsMarked.set(Index);
    if (!Each.Together || !is_contained(Each.Nodes, Name))
      continue;
    if (Below.empty())
      Below = namesBelow(Node);
    if (count_if(Each.Nodes, [&](StringRef Wanted) {
          return is_contained(Below, Wanted);
        }) >= Each.Together)
      Features.addWatch(Index);
  }
}

void Watcher::forEachCaller(function_ref<void(size_t, uintptr_t)> Visit) const {
  // Code often leaves the building to a helper.
  std::array<uintptr_t, 3> Places = {};
  placesOfCallers(Places);
  for (const auto &[Index, Each] : enumerate(Watches))
    for (const auto &[Start, End] : Each.Code)
      for (const uintptr_t Place : Places)
        if (Start < Place && Place <= End)
          Visit(Index, Place);
}

void Watcher::noteMade(const SDNode &Node) {
  Made.erase(&Node);
  if (Node.isMachineOpcode())
    Selected.push_back(&Node);
  if (Node.getNumOperands() == 0)
    return;
  observe(Node);
  forEachCaller([&](size_t Index, uintptr_t Site) {
    Made[&Node].emplace_back(Index, Site);
  });
}

void Watcher::noteReplacement(SDValue Old, SDValue New) {
  if (Made.empty() || !New)
    return;
  std::map<size_t, SeenStep> Steps;
  for (const SDNode *Each : treeOf(*New.getNode(), 48)) {
    for (const auto &[Index, Site] : Made.lookup(Each))
      Steps.try_emplace(Index, SeenStep{Site})
          .first->second.Made.push_back(Each->getOperationName(Dag));
    Made.erase(Each);
  }
  for (auto &[Index, Step] : Steps) {
    for (const SDNode *Each : treeOf(*Old.getNode(), 6))
      Step.Matched.push_back(Each->getOperationName(Dag));
    const Watch &Own = Watches[Index];
    if ((Own.Marks.empty() ||
         any_of(concat<std::string>(Step.Matched, Step.Made),
                [&](StringRef Name) {
                  return is_contained(Own.Marks, plainName(Name));
                })) &&
        (!Own.Claims || Own.Claims(Step)))
      Features.addWatch(Index);
  }
}

static bool startsWithAny(StringRef Name, ArrayRef<std::string> Starts) {
  return any_of(Starts, [&](StringRef Each) { return Name.starts_with(Each); });
}

void Watcher::runSelection(const SDNode &Root, function_ref<void()> Select) {
  const Names Matched = Dag ? namesBelow(Root) : Names();
  const EVT Type = Root.getValueType(0);
  Selected = {&Root};
  Select();
  for (const auto &[Index, Each] : enumerate(Watches))
    if (Dag && is_contained(Each.Roots, Matched.front()) &&
        (Each.Type.empty() || Each.Type == Type.getEVTString()) &&
        all_of(Each.Nodes,
               [&](StringRef Name) { return is_contained(Matched, Name); }) &&
        (Each.Instructions.empty() ? !Each.Type.empty()
                                   : any_of(Selected, [&](const SDNode *Node) {
                                       return Node->isMachineOpcode() &&
                                              startsWithAny(nameOf(*Node),
                                                            Each.Instructions);
                                     })))
      Features.addWatch(Index);
}

void Watcher::noteEdit() {
  forEachCaller([&](size_t Index, uintptr_t Site) {
    if (const Watch &Own = Watches[Index]; !Own.Claims || Own.Claims({Site}))
      HasRun.set(Index);
  });
}

void Watcher::noteInstruction(StringRef Name) {
  static StringMap<std::string> Known;
  std::string &Plain = Known[Name];
  if (Plain.empty())
    Plain = plainName(Name);
  for (const auto &[Index, Each] : enumerate(Watches)) {
    if (startsWithAny(Plain, Each.Marks))
      IsMarked.set(Index);
    if (Each.Roots.empty() && startsWithAny(Plain, Each.Instructions))
      Features.addWatch(Index);
  }
}

} // namespace lanefuzz
