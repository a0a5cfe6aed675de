#include "codegen/probe/DagProbe.h"

#include "codegen/Notes.h"
#include "codegen/probe/LoopDetector.h"
#include "codegen/probe/ResultChecks.h"
#include "support/Random.h"

#include "codegen/probe/Stacks.h"
#include "codegen/probe/Tracer.h"
#include "codegen/probe/Watcher.h"
#include "support/Pattern.h"
#include "targets/Backend.h"
#include "targets/Machine.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/Support/xxhash.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace lanefuzz {

static DagProbe *Current = nullptr;

DagProbe::DagProbe(FeatureList *Features, Tracer *Steps,
                   void (*OnLoop)(StringRef), const PipelineHooks &Hooks)
    : Features(Features), Steps(Steps), OnLoop(OnLoop), Hooks(Hooks) {
  if (Features && !Hooks.Watches.empty())
    Watching = std::make_unique<Watcher>(Hooks.Watches, *Features);
  Current = this;
}

DagProbe::~DagProbe() { Current = nullptr; }

DagProbe *DagProbe::current() { return Current; }

namespace {
enum class Event : uint8_t {
  Node,
  Operand,
  Replacement,
  LegalizerStep,
  Selected,
  Shape,
  RewrittenType,
  RewrittenShape
};
} // namespace

/// Tells apart the types that LLVM treats differently, and no others: odd
/// widths are all alike to it, and so are odd or huge lane counts.
static uint64_t classOf(EVT Type) {
  const EVT Element = Type.getScalarType();
  const unsigned Kind = Element.isSimple() ? Element.getSimpleVT().SimpleTy : 0;
  if (!Type.isVector())
    return Kind;
  const unsigned Lanes = Type.getVectorMinNumElements();
  return stableHash(Kind, Type.isScalableVector(),
                    isPowerOf2_32(Lanes) ? std::min(Lanes, 32U) : 0);
}

/// The opcode or, for a call of an intrinsic, which one it is.
static uint64_t operationOf(const SDNode &Node) {
  const unsigned Opcode = Node.getOpcode();
  const bool HasChain =
      Opcode == ISD::INTRINSIC_W_CHAIN || Opcode == ISD::INTRINSIC_VOID;
  if ((HasChain || Opcode == ISD::INTRINSIC_WO_CHAIN) &&
      Node.getNumOperands() > HasChain)
    if (const auto *Id = dyn_cast<ConstantSDNode>(Node.getOperand(HasChain)))
      return stableHash(Opcode, Id->getZExtValue());
  return Opcode;
}

/// The type that says most about \p Node: a store's is that of its value.
static EVT mainTypeOf(const SDNode &Node) {
  if (!Node.getValueType(0).isVector())
    for (const SDValue Operand : Node.op_values())
      if (Operand.getResNo() < Operand->getNumValues() &&
          Operand.getValueType().isVector())
        return Operand.getValueType();
  return Node.getValueType(0);
}

/// The place of the backend among ours.
static unsigned architectureOf(const TargetMachine &Machine) {
  return find(backends(), findBackend(Machine.getTargetTriple())) -
         backends().begin();
}

/// Small, so that no two instructions share a feature.
uint64_t DagProbe::instructionHash(unsigned Opcode) const {
  return backends().size() * Opcode + Architecture;
}

template <typename... T> void DagProbe::addFeature(T... Parts) {
  if (Features)
    Features->add(stableHash(Architecture, Parts...));
}

void DagProbe::turnTo(unsigned Number) {
  if (!Features || !TellsFunctionsApart ||
      Number == std::exchange(FunctionNumber, Number))
    return;
  if (Watching)
    Watching->finishFunction();
  Features->turnToFunction(Number);
}

void DagProbe::turnTo(const MachineFunction &Compiled) {
  turnTo(Compiled.getFunctionNumber());
}

void DagProbe::turnTo(const Function &F) {
  turnTo(std::count_if(
      F.getParent()->begin(), F.getIterator(),
      [](const Function &Each) { return !Each.isDeclaration(); }));
}

void DagProbe::observe(const SDNode &Node) {
  if (WrongResult.empty())
    WrongResult = findWrongResult(Node, *Dag);
  if (!Features || Node.getNumOperands() == 0)
    return;
  const uint64_t Operation = operationOf(Node);
  addFeature(Event::Node, Phase, Operation, classOf(mainTypeOf(Node)));
  // Any pair of operations can be written in IR, so a pair is news only once
  // LLVM has rewritten something.
  if (Phase == DagPhase::None || Phase == DagPhase::LegalizeTypes)
    return;
  for (const SDUse &Operand : Node.ops().take_front(3))
    if (Operand.getNode()->getOpcode() != ISD::CopyFromReg)
      addFeature(Event::Operand, Node.getOpcode(),
                 Operand.getNode()->getOpcode(), Operand.getResNo());
}

/// The element, and whether the vector is short, of one register, or longer.
static uint64_t bitsIn(EVT Type) {
  if (!Type.isVector())
    return classOf(Type);
  return stableHash(
      classOf(Type.getScalarType()), Type.isScalableVector(),
      std::clamp<uint64_t>(
          PowerOf2Ceil(Type.getSizeInBits().getKnownMinValue()), 32, 256));
}

void DagProbe::observeMaker(const SDNode &Node) {
  if (!Features || Node.getNumOperands() == 0)
    return;
  LastMaker = placeOfCaller();
  if (!LastMaker)
    return;
  Features->addRewrite(stableHash(LastMaker));
  // Legalization does the same to every type.
  if (Phase != DagPhase::LegalizeTypes)
    Features->addVariant(
        stableHash(Event::RewrittenType, LastMaker, bitsIn(mainTypeOf(Node))));
}

void DagProbe::noteReplacement(const SDNode &Old) {
  const uintptr_t Maker = std::exchange(LastMaker, 0);
  if (!Maker || !is_contained({DagPhase::FirstCombine, DagPhase::MiddleCombine,
                               DagPhase::LastCombine},
                              Phase))
    return;
  // Each shape that a combine accepts is news.
  uint64_t Shape = Old.getOpcode();
  for (const SDUse &Operand : Old.ops().take_front(3))
    Shape = stableHash(Shape, Operand.getNode()->getOpcode());
  Features->addVariant(stableHash(Event::RewrittenShape, Maker, Shape));
}

void DagProbe::runEdit(const MachineInstr &Edited, function_ref<void()> Run) {
  const MachineFunction *In = Edited.getParent() ? Edited.getMF() : nullptr;
  noteEdit(In, Edited);
  Run();
  if (Steps && In)
    Steps->lookAt(*In);
}

void DagProbe::noteEdit(const MachineFunction *In, const MachineInstr &Edited) {
  if (Steps && In)
    Steps->noteEdit(*In, Edited);
  const uintptr_t Editor = Features ? placeOfCaller() : 0;
  if (!Editor)
    return;
  if (Edited.getParent())
    turnTo(*Edited.getMF());
  Features->addRewrite(stableHash(Editor));
  if (Watching && In) {
    Watching->noteEdit();
    Watching->noteInstruction(
        In->getSubtarget().getInstrInfo()->getName(Edited.getOpcode()));
  }
  // GlobalISel's tables do many rewrites in one place.
  if (isPreISelGenericOpcode(Edited.getOpcode()))
    Features->addVariant(
        stableHash(Event::RewrittenShape, Editor, Edited.getOpcode()));
}

/// What combines ask of an operand beside its opcode: whether it has other
/// users, and which of its own operands are constants.
static unsigned traitsOf(SDValue Operand) {
  unsigned Traits = !Operand.hasOneUse();
  for (const SDUse &Inner : Operand->ops().take_front(2))
    Traits = 2 * Traits + ISD::isBuildVectorOfConstantSDNodes(Inner.getNode());
  return Traits;
}

class DagProbe::Listener : public SelectionDAG::DAGUpdateListener {
public:
  Listener(DagProbe &Probe, SelectionDAG &Graph)
      : DAGUpdateListener(Graph), Probe(Probe), Loops(Graph) {}

  void NodeInserted(SDNode *Node) override {
    Probe.observe(*Node);
    Probe.observeMaker(*Node);
    if (Loops.repeatsAfter(*Node, /*IsNew=*/true))
      Probe.OnLoop(Loops.cycle());
  }

  void NodeUpdated(SDNode *Node) override {
    if (Probe.WrongResult.empty())
      Probe.WrongResult = findWrongResult(*Node, DAG);
    if (Loops.repeatsAfter(*Node, /*IsNew=*/false))
      Probe.OnLoop(Loops.cycle());
  }

  void NodeDeleted(SDNode *Node, SDNode *Replacement) override {
    if (Replacement)
      Probe.addFeature(Event::Replacement, Probe.Phase, Node->getOpcode());
  }

private:
  DagProbe &Probe;
  LoopDetector Loops;
};

void DagProbe::runPhase(SelectionDAG &Graph, DagPhase Entered,
                        function_ref<void()> Run) {
  Dag = &Graph;
  if (Entered == DagPhase::FirstCombine) {
    turnTo(Graph.getMachineFunction());
    Architecture = architectureOf(Graph.getTarget());
    if (Watching)
      Watching->startBlock(Graph);
    for (const SDNode &Node : Graph.allnodes())
      observe(Node);
  }
  if (Entered == DagPhase::LastCombine && Features)
    for (const SDNode &Node : Graph.allnodes())
      for (const SDValue Operand : Node.ops().take_front(2))
        if (Operand.getValueType().isVector() &&
            Operand.getOpcode() != ISD::CopyFromReg)
          if (const unsigned Traits = traitsOf(Operand))
            addFeature(Event::Shape, Node.getOpcode(), Operand.getOpcode(),
                       Traits);
  Phase = Entered;
  if (Steps)
    Steps->enter(&Graph, Phase);
  {
    const Listener Listening(*this, Graph);
    if (Entered == DagPhase::FirstCombine && Hooks.BeforeCombine)
      Hooks.BeforeCombine(Graph);
    Run();
  }
  if (Entered == DagPhase::LastCombine)
    Phase = DagPhase::Select;
  if (Steps)
    Steps->enter(&Graph, Phase);
}

void DagProbe::runLegalizerStep(const char *Name, const SDNode &Node,
                                unsigned Index, function_ref<void()> Run) {
  const EVT Type = StringRef(Name).ends_with("Result")
                       ? Node.getValueType(Index)
                       : Node.getOperand(Index).getValueType();
  addFeature(Event::LegalizerStep, xxh3_64bits(Name), operationOf(Node),
             std::min(Index, 3U), Type.isScalableVector());
  Step = Name;
  StepOpcode = Node.getOperationName(Dag);
  StepType = Type;
  Run();
  Step = nullptr;
}

void DagProbe::finishBlock(const SelectionDAG &Graph) {
  if (Features && Phase == DagPhase::Select)
    for (const SDNode &Node : Graph.allnodes())
      if (Node.isMachineOpcode())
        Features->addInstruction(instructionHash(Node.getMachineOpcode()));
  if (Watching)
    Watching->finishBlock();
  SawSelection |= Phase == DagPhase::Select;
  Phase = DagPhase::None;
  Dag = nullptr;
  if (Steps)
    Steps->enter(nullptr, Phase);
}

void DagProbe::finishFunction(const MachineFunction &Selected) {
  if (Steps)
    Steps->noteSelection(Selected);
  if (std::exchange(SawSelection, false) || !Features)
    return;
  turnTo(Selected);
  Architecture = architectureOf(Selected.getTarget());
  for (const MachineBasicBlock &Block : Selected) {
    for (const MachineInstr &User : Block) {
      Features->addInstruction(instructionHash(User.getOpcode()));
      for (const MachineOperand &Operand : User.all_uses())
        if (const MachineInstr *Producer =
                Operand.getReg().isVirtual()
                    ? Selected.getRegInfo().getUniqueVRegDef(Operand.getReg())
                    : nullptr)
          addFeature(Event::Selected, User.getOpcode(), Producer->getOpcode());
    }
  }
}

Pass *createWatcherOf(const Pass &Watched) {
  static char Id = 0;
  struct EndOfPass : MachineFunctionPass {
    explicit EndOfPass(StringRef Ended)
        : MachineFunctionPass(Id), Ended(Ended) {}
    StringRef getPassName() const override { return "Selection watcher"; }
    void getAnalysisUsage(AnalysisUsage &Usage) const override {
      Usage.setPreservesAll();
      MachineFunctionPass::getAnalysisUsage(Usage);
    }
    bool runOnMachineFunction(MachineFunction &F) override {
      if (Current && Ended.starts_with("Finalize"))
        Current->finishFunction(F);
      else if (Current && Current->tracer())
        Current->tracer()->lookAt(F, Ended);
      return false;
    }
    const std::string Ended;
  };
  static const RE2 OfInterest(
      R"(Finalize ISel.*|IRTranslator|\w*Legalizer\w*|RegBankSelect)");
  return matches(Watched.getPassName(), OfInterest)
             ? new EndOfPass(Watched.getPassName())
             : nullptr;
}

Pass *createFunctionAnnouncer() {
  static char Id = 0;
  struct Announcer : FunctionPass {
    Announcer() : FunctionPass(Id) {}
    StringRef getPassName() const override { return "Function announcer"; }
    void getAnalysisUsage(AnalysisUsage &Usage) const override {
      Usage.setPreservesAll();
    }
    bool runOnFunction(Function &F) override {
      if (Current && Current->watcher())
        Current->turnTo(F);
      return false;
    }
  };
  return new Announcer;
}

static StringRef nameOf(DagPhase Phase) {
  switch (Phase) {
  case DagPhase::None:
  case DagPhase::Generic:
    return "";
  case DagPhase::FirstCombine:
  case DagPhase::MiddleCombine:
  case DagPhase::LastCombine:
    return "DAG combining";
  case DagPhase::LegalizeTypes:
    return "type legalization";
  case DagPhase::LegalizeVectors:
  case DagPhase::Legalize:
    return "operation legalization";
  case DagPhase::Select:
    return "selection";
  }
  return "";
}

std::string DagProbe::describeState() const {
  std::string Notes = WrongResult;
  if (Phase != DagPhase::None)
    Notes += note::line(note::Phase, nameOf(Phase));
  if (Step)
    Notes += note::line(note::Legalizing, Twine(Step) + " " + StepOpcode + " " +
                                              StepType.getEVTString());
  if (const std::string Cycle = Insertions.cycle(); !Cycle.empty())
    Notes += note::line(note::Inserting, Cycle);
  return Notes;
}

std::string DagProbe::describeLaterResults() const {
  return Dag && Phase != DagPhase::Select ? findLaterResults(*Dag) : "";
}

} // namespace lanefuzz
