#include "codegen/probe/Tracer.h"

#include "codegen/probe/Stacks.h"
#include "codegen/probe/Terms.h"
#include "support/Random.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/SelectionDAGISel.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace lanefuzz {

using Relation = DagTrace::Relation;

constexpr size_t MaxEdits = 2000;

static Tracer *Current = nullptr;

namespace {
/// Puts a function of ours in place of a virtual one, for one object. The
/// backends' own cannot be hooked by name.
template <typename Signature> class Override {
public:
  template <typename Method>
  Override(const void *Object, Method Virtual, Signature *Ours)
      : Table(*static_cast<void ***>(const_cast<void *>(Object))),
        Original(Table), Copy(Table - Header, Table + MaxMethods) {
    // In the Itanium ABI this starts with the offset in the table, plus 0 or 1.
    void *&Entry =
        Copy[Header + llvm::bit_cast<std::array<size_t, 2>>(Virtual)[0] /
                          sizeof(void *)];
    Real = reinterpret_cast<Signature *>(
        std::exchange(Entry, reinterpret_cast<void *>(Ours)));
    Table = Copy.data() + Header;
  }
  ~Override() { Table = Original; }

  static inline Signature *Real = nullptr;

private:
  static constexpr size_t Header = 2, MaxMethods = 768;
  void **&Table, **Original;
  std::vector<void *> Copy;
};

using Lowering =
    Override<SDValue(const TargetLowering *, SDValue, SelectionDAG &)>;
using Matches = SmallVectorImpl<std::pair<SDValue, SDNode *>>;
using Matching =
    Override<bool(void *, SDNode *, SDNode *, SDValue, unsigned, Matches &)>;
} // namespace

/// A lowering that gives nothing leaves the node to the generic expansion.
static SDValue lowerWatched(const TargetLowering *Target, SDValue Old,
                            SelectionDAG &Dag) {
  const SDValue New = Lowering::Real(Target, Old, Dag);
  return !New || New.getNode() == Old.getNode() ||
                 Current->step(Relation::Lowered, Old, New)
             ? New
             : SDValue();
}

static bool matchWatched(void *Selector, SDNode *Root, SDNode *Parent,
                         SDValue Old, unsigned Pattern, Matches &Found) {
  const size_t First = Found.size();
  if (!Matching::Real(Selector, Root, Parent, Old, Pattern, Found))
    return false;
  SmallVector<SDValue> New;
  for (const auto &Each : drop_begin(Found, First))
    if (Each.first)
      New.push_back(Each.first);
  return New.empty() || Current->step(Relation::Matched, Old, New);
}

struct Tracer::Watch : SelectionDAG::DAGUpdateListener {
  Watch(Tracer &Owner, SelectionDAG &Graph)
      : DAGUpdateListener(Graph), Owner(Owner),
        Lowers(&Graph.getTargetLoweringInfo(), &TargetLowering::LowerOperation,
               lowerWatched) {}

  void NodeInserted(SDNode *Node) override {
    Owner.Births[Node] = {++Owner.Serial, captureStack()};
    if (Node->isMachineOpcode())
      Owner.noteChoice(Node->getMachineOpcode());
  }

  Tracer &Owner;
  Lowering Lowers;
};

/// Whether GlobalISel has yet to select its instructions.
static bool isGeneric(const MachineFunction &F) {
  using enum MachineFunctionProperties::Property;
  return F.getTarget().Options.EnableGlobalISel &&
         !F.getProperties().hasProperty(Selected) &&
         !F.getProperties().hasProperty(FailedISel);
}

Tracer::Tracer(std::function<void(StringRef)> Deliver, uint64_t Veto)
    : Deliver(std::move(Deliver)), Veto(Veto) {
  Current = this;
}

Tracer::~Tracer() {
  Trace.IsWhole = true;
  finish();
}

void Tracer::finish() {
  if (const auto Receiver = std::exchange(Deliver, nullptr))
    Receiver(Trace.serialize());
}

void Tracer::enter(SelectionDAG *Graph, DagPhase Entered) {
  std::tie(Dag, Phase, PhaseStart) = std::tie(Graph, Entered, Serial);
  if (!Dag) {
    Watching.reset();
    Births.clear();
  } else if (!Watching) {
    Watching = std::make_unique<Watch>(*this, *Dag);
    Interned.clear();
    // Arguments that are not used still say which register holds which.
    for (SDNode &Node : Dag->allnodes())
      if (Node.getOpcode() == ISD::CopyFromReg)
        intern({&Node, 0});
    Trace.Steps.push_back({Relation::Start, Phase, intern(Dag->getRoot())});
  } else if (Phase == DagPhase::Select) {
    Interned.clear();
    Trace.Steps.push_back({Relation::End, Phase, intern(Dag->getRoot())});
  }
}

void Tracer::watchSelection(void *Selector, const SDNode &Root,
                            function_ref<void()> Select) {
  const Matching Watched(Selector, &SelectionDAGISel::CheckComplexPattern,
                         matchWatched);
  Sought = {.Node = Root.getOperationName(Dag),
            .Type = Root.getValueType(0).getEVTString()};
  if (Root.isTargetOpcode())
    Sought->Stack = Births.lookup(&Root).Stack;
  Select();
  // The last instruction of a pattern takes the place of the node.
  if (Root.isMachineOpcode())
    noteChoice(Root.getMachineOpcode());
  Sought.reset();
}

void Tracer::noteChoice(unsigned Opcode) {
  if (!Deliver || Phase != DagPhase::Select ||
      !isTargetSpecificOpcode(Opcode) ||
      Trace.ByHand.size() + Trace.ByPattern.size() >= MaxEdits)
    return;
  const StringRef Name = Dag->getSubtarget().getInstrInfo()->getName(Opcode);
  if (Sought)
    Trace.ByPattern.emplace_back(*Sought).Opcode = Name;
  else
    Trace.ByHand.push_back({"SelectionDAGISel", Name.str(), captureStack()});
}

DagTrace::Value Tracer::intern(SDValue Value) {
  if (!Deliver || !Value || Value.getOpcode() == ISD::DELETED_NODE)
    return {};
  // Some expansions make a cycle for a moment. A node is then no term of its
  // own operand.
  if (const auto [Known, IsNew] = Interned.try_emplace(Value.getNode()); !IsNew)
    return {Known->second, Value.getResNo()};
  DagTrace::Term Term = termOf(*Value.getNode(), *Dag);
  for (const SDValue Each : Value->op_values())
    Term.Operands.push_back(intern(Each));
  Term.Former = Births[Value.getNode()].LastTerm;
  const size_t Before = Trace.Terms.size();
  const unsigned Id = Trace.add(std::move(Term), TermsByText);
  if (Id == Before && isCombining(Phase))
    addClaims(Trace.Terms[Id], *Value.getNode(), *Dag);
  Births[Value.getNode()].LastTerm = Interned[Value.getNode()] = Id;
  return {Id, Value.getResNo()};
}

std::vector<DagTrace::Birth> Tracer::allMadeFor(SDValue Old,
                                                ArrayRef<SDValue> New) {
  constexpr size_t MaxNodes = 40;
  const uint64_t Since = std::max(Births.lookup(Old.getNode()).Serial,
                                  isCombining(Phase) ? LastStep : 0);
  SetVector<SDNode *> Nodes;
  auto Add = [&](SDValue Each) {
    if (Nodes.size() < MaxNodes && Each->getNumOperands() > 0 &&
        Births.lookup(Each.getNode()).Serial > Since &&
        !Old->hasPredecessor(Each.getNode()))
      Nodes.insert(Each.getNode());
  };
  for_each(New, Add);
  std::vector<DagTrace::Birth> Made;
  for (size_t Next = 0; Next < Nodes.size(); ++Next) {
    for_each(Nodes[Next]->op_values(), Add);
    Made.push_back({intern({Nodes[Next], 0}).Term, Births[Nodes[Next]].Stack});
  }
  return Made;
}

/// The name of the pass that is running.
static std::string runningPass() {
  std::string Text;
  raw_string_ostream Stream(Text);
  if (const void *Entry = SavePrettyStackState())
    static_cast<const PrettyStackTraceEntry *>(Entry)->print(Stream);
  return StringRef(Text).split('\'').second.split("' on ").first.str();
}

void Tracer::noteEdit(StringRef Opcode) {

  if (Deliver && !Dag && Trace.Edits.size() < MaxEdits)
    Trace.Edits.push_back({runningPass(), Opcode.str(), captureStack()});
}

void Tracer::noteEdit(const MachineFunction &In, const MachineInstr &Edited) {
  if (!Deliver)
    return;
  if (isGeneric(In))
    Generic.noteBirth(Edited);
  else
    noteEdit(In.getSubtarget().getInstrInfo()->getName(Edited.getOpcode()));
}

void Tracer::lookAt(const MachineFunction &Changed, StringRef EndedPass) {
  if (!Deliver || !isGeneric(Changed))
    return;
  Generic.lookAt(Changed, EndedPass.empty() ? runningPass() : EndedPass.str(),
                 /*IsAtRest=*/!EndedPass.empty());
  finishIfLarge();
}

void Tracer::noteSelection(const MachineFunction &Selected) {
  for (const MachineBasicBlock &Block : Selected)
    for (const MachineInstr &Each : Block)
      if (Deliver && isTargetSpecificOpcode(Each.getOpcode()) &&
          !Each.isReturn())
        Trace.Selected.push_back(Selected.getSubtarget()
                                     .getInstrInfo()
                                     ->getName(Each.getOpcode())
                                     .str());
}

void Tracer::finishIfLarge() {
  // To read and evaluate a term takes some kilobytes.
  constexpr size_t MaxSteps = 3000, MaxTerms = 12000;
  if (Trace.Steps.size() > MaxSteps || Trace.Terms.size() > MaxTerms)
    finish();
}

const SDNode *Tracer::madeFor(SDValue Old, SDValue New) const {
  auto SerialOf = [&](SDValue Value) {
    const auto Found = Births.find(Value.getNode());
    return Found == Births.end() ? 0 : Found->second.Serial;
  };
  auto IsMade = [&](SDValue Value) {
    return SerialOf(Value) > SerialOf(Old) &&
           !Old->hasPredecessor(Value.getNode());
  };
  if (!IsMade(New))
    return nullptr;
  const bool OnlyWraps =
      is_contained<unsigned>({ISD::BITCAST, ISD::EXTRACT_SUBVECTOR,
                              ISD::MERGE_VALUES, ISD::TokenFactor,
                              ISD::TRUNCATE, ISD::ZERO_EXTEND, ISD::SIGN_EXTEND,
                              ISD::ANY_EXTEND},
                             New.getOpcode()) ||
      (New.getNumOperands() == 1 && New.getOpcode() == Old.getOpcode()) ||
      (New.getNumOperands() == 1 &&
       StringRef(New->getOperationName(Dag)).ends_with("CAST"));
  return OnlyWraps && IsMade(New.getOperand(0))
             ? madeFor(Old, New.getOperand(0))
             : New.getNode();
}

bool Tracer::step(Relation How, SDValue Old, ArrayRef<SDValue> New,
                  function_ref<void()> Apply) {
  // Selection replaces every node. Only its peepholes are steps.
  const bool IsStep =
      Dag && (Phase != DagPhase::Select || How == Relation::Matched ||
              Old->isMachineOpcode());
  if (!IsStep) {
    if (Apply)
      Apply();
    return true;
  }
  Interned.clear();
  DagTrace::Step Step = {How, Phase, intern(Old)};
  for (const SDValue Each : New) {
    Step.New.push_back(intern(Each));
    if (const SDNode *Made =
            Step.Stack.empty() ? madeFor(Old, Each) : nullptr) {
      Step.Made = intern({const_cast<SDNode *>(Made), 0}).Term;
      Step.Stack = Births[Made].Stack;
      // An expansion is seen only once its nodes have been legalized in turn,
      // so what takes their place answers for it.
      if (const Birth Former = Births.lookup(Old.getNode());
          Phase == DagPhase::LegalizeVectors && Former.Serial > PhaseStart)
        Births[Made].Stack = Former.Stack;
    }
  }
  if (Deliver)
    Step.AlsoMade = allMadeFor(Old, New);
  LastStep = Serial;
  const bool Legalizes = is_contained(
      {DagPhase::LegalizeTypes, DagPhase::LegalizeVectors, DagPhase::Legalize},
      Phase);
  if (How == Relation::Lowered || !Legalizes) {
    constexpr size_t TellingFrames = 7;
    Step.Key = stableHash(How, Old.getOpcode());
    for (const uint64_t Frame : ArrayRef(Step.Stack).take_front(TellingFrames))
      Step.Key = stableHash(Step.Key, Frame);
  }
  if (Veto && Step.Key == Veto)
    return false;
  const bool HasRoots = Apply && Phase != DagPhase::Select;
  Step.RootBefore = intern(HasRoots ? Dag->getRoot() : SDValue());
  if (Apply)
    Apply();
  Interned.clear();
  Step.RootAfter = intern(HasRoots ? Dag->getRoot() : SDValue());
  const std::pair Pair(Step.Old, Step.New.front());
  if (Deliver && !(Legalizes && !Lowered.insert(Pair).second))
    Trace.Steps.push_back(std::move(Step));
  finishIfLarge();
  return true;
}

} // namespace lanefuzz
