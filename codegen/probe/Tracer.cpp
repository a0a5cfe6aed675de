#include "codegen/probe/Tracer.h"

#include "codegen/probe/Stacks.h"
#include "codegen/probe/Terms.h"
#include "support/Random.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/SelectionDAGISel.h"
#include "llvm/CodeGen/TargetLowering.h"

using namespace llvm;

namespace lanefuzz {

using Relation = DagTrace::Relation;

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
  }

  Tracer &Owner;
  Lowering Lowers;
};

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
  }
}

void Tracer::watchSelection(void *Selector, function_ref<void()> Select) {
  const Matching Watched(Selector, &SelectionDAGISel::CheckComplexPattern,
                         matchWatched);
  Select();
}

DagTrace::Value Tracer::intern(SDValue Value) {
  if (!Deliver || !Value || Value.getOpcode() == ISD::DELETED_NODE)
    return {};
  if (const unsigned Known = Interned.lookup(Value.getNode()))
    return {Known, Value.getResNo()};
  DagTrace::Term Term = termOf(*Value.getNode(), *Dag);
  std::string Text = join_items(' ', Term.Name, join(Term.Types, ","),
                                Term.Detail, join(Term.Traits, ","));
  raw_string_ostream Stream(Text);
  interleaveComma(Term.Numbers, Stream);
  for (const SDValue Each : Value->op_values()) {
    const DagTrace::Value Operand = Term.Operands.emplace_back(intern(Each));
    Stream << ' ' << Operand.Term << ':' << Operand.Result;
  }
  const auto [Entry, IsNew] = TermsByText.try_emplace(Text, Trace.Terms.size());
  Term.Former = std::exchange(Births[Value.getNode()].LastTerm, Entry->second);
  if (IsNew)
    Trace.Terms.push_back(std::move(Term));
  return {Interned[Value.getNode()] = Entry->second, Value.getResNo()};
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
  // To read and evaluate a term takes some kilobytes.
  constexpr size_t MaxSteps = 3000, MaxTerms = 12000;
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
  if (Trace.Steps.size() > MaxSteps || Trace.Terms.size() > MaxTerms)
    finish();
  return true;
}

} // namespace lanefuzz
