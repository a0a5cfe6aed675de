// The linker sends LLVM's calls to the functions in Compat.def here instead. A
// listener alone would not know the phase, or which node is being legalized.

#include "codegen/DagProbe.h"

#include "llvm/CodeGen/DAGCombine.h"
#include "llvm/Support/CodeGen.h"

using namespace llvm;

namespace lanefuzz::hooks {

// Member functions take their object as a first argument.
namespace signature {
void combine(SelectionDAG *, CombineLevel, void *Aliases, CodeGenOptLevel);
bool legalizeTypes(SelectionDAG *);
bool legalizeVectors(SelectionDAG *);
void legalize(SelectionDAG *);
void clear(SelectionDAG *);
} // namespace signature

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DAG_PHASE(Name, Symbol)                                                \
  namespace real {                                                             \
  decltype(signature::Name) Name asm("__real_" Symbol);                        \
  }                                                                            \
  decltype(signature::Name) Name asm("__wrap_" Symbol);
#include "compat/Hooks.def"
// NOLINTEND(bugprone-macro-parentheses)

static void runPhase(SelectionDAG *Dag, DagPhase Phase,
                     function_ref<void()> Run) {
  if (DagProbe *Probe = DagProbe::current())
    Probe->runPhase(*Dag, Phase, Run);
  else
    Run();
}

void combine(SelectionDAG *Dag, CombineLevel Level, void *Aliases,
             CodeGenOptLevel Optimization) {
  DagPhase Phase = DagPhase::MiddleCombine;
  if (Level == BeforeLegalizeTypes)
    Phase = DagPhase::FirstCombine;
  else if (Level == AfterLegalizeDAG)
    Phase = DagPhase::LastCombine;
  runPhase(Dag, Phase,
           [&] { real::combine(Dag, Level, Aliases, Optimization); });
}

bool legalizeTypes(SelectionDAG *Dag) {
  bool Changed = false;
  runPhase(Dag, DagPhase::LegalizeTypes,
           [&] { Changed = real::legalizeTypes(Dag); });
  return Changed;
}

bool legalizeVectors(SelectionDAG *Dag) {
  bool Changed = false;
  runPhase(Dag, DagPhase::LegalizeVectors,
           [&] { Changed = real::legalizeVectors(Dag); });
  return Changed;
}

void legalize(SelectionDAG *Dag) {
  runPhase(Dag, DagPhase::Legalize, [&] { real::legalize(Dag); });
}

void clear(SelectionDAG *Dag) {
  if (DagProbe *Probe = DagProbe::current())
    Probe->finishBlock(*Dag);
  real::clear(Dag);
}

/// Steps for results return nothing, and their callers ignore what we return.
using LegalizerStep = bool(void *Legalizer, SDNode *, unsigned Index);

static bool runStep(const char *Name, LegalizerStep *Real, void *Legalizer,
                    SDNode *Node, unsigned Index) {
  DagProbe *Probe = DagProbe::current();
  if (!Probe)
    return Real(Legalizer, Node, Index);
  bool Result = false;
  Probe->runLegalizerStep(Name, *Node, Index,
                          [&] { Result = Real(Legalizer, Node, Index); });
  return Result;
}

#define TYPE_LEGALIZER_STEP(Name, Symbol)                                      \
  LegalizerStep real##Name asm("__real_" Symbol);                              \
  LegalizerStep wrap##Name asm("__wrap_" Symbol);                              \
  bool wrap##Name(void *Legalizer, SDNode *Node, unsigned Index) {             \
    return runStep(#Name, real##Name, Legalizer, Node, Index);                 \
  }
#include "compat/Hooks.def"

} // namespace lanefuzz::hooks
