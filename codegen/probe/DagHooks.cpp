#include "codegen/probe/DagHooks.h"

#include "codegen/probe/DagProbe.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/SelectionDAG.h"

#include <dlfcn.h>

using namespace llvm;

namespace lanefuzz {

// RewriteHooks.cpp has these.
#define REWRITE(Name, Symbol, Sort)

std::vector<StringRef> hookNames() {
  std::vector<StringRef> Names = {
#define DAG_PHASE(Name, Symbol) #Name,
#define TYPE_LEGALIZER_STEP(Name, Symbol) #Name,
#define MACHINE_EVENT(Name, Symbol) #Name,
#define INSTRUCTION_EVENT(Name, Symbol) #Name,
#include "compat/Hooks.def"
#undef INSTRUCTION_EVENT
#undef MACHINE_EVENT
#undef DAG_PHASE
#undef TYPE_LEGALIZER_STEP
  };
  Names.erase(unique(Names), Names.end());
  return Names;
}

static uint32_t Fired = 0;

uint32_t firedHooks() { return Fired; }

[[maybe_unused]] static uint32_t bitOf(StringRef Hook) {
  const std::vector<StringRef> Names = hookNames();
  return 1U << (find(Names, Hook) - Names.begin());
}

/// Takes the object and up to three words, which covers every function that is
/// hooked. Where one returns nothing, its callers ignore what we return.
using Hooked = bool(void *Object, uintptr_t, uintptr_t, uintptr_t);
using RealCall = function_ref<void()>;

[[maybe_unused]] static void runPhase(DagProbe &Probe, StringRef Hook,
                                      SelectionDAG &Dag, CombineLevel Level,
                                      RealCall Real) {
  if (Hook == "clear") {
    Probe.finishBlock(Dag);
    return Real();
  }
  const DagPhase Combining =
      Level == BeforeLegalizeTypes ? DagPhase::FirstCombine
      : Level == AfterLegalizeDAG  ? DagPhase::LastCombine
                                   : DagPhase::MiddleCombine;
  Probe.runPhase(Dag,
                 StringSwitch<DagPhase>(Hook)
                     .Case("legalizeTypes", DagPhase::LegalizeTypes)
                     .Case("legalizeVectors", DagPhase::LegalizeVectors)
                     .Case("legalize", DagPhase::Legalize)
                     .Default(Combining),
                 Real);
}

// NOLINTBEGIN(bugprone-macro-parentheses, performance-no-int-to-ptr)
#ifdef LANEFUZZ_SHARED_LLVM
#define DECLARE(Name, Symbol)                                                  \
  static Hooked *const real##Name =                                            \
      reinterpret_cast<Hooked *>(dlsym(RTLD_NEXT, Symbol));                    \
  Hooked wrap##Name asm(Symbol);
#else
#define DECLARE(Name, Symbol)                                                  \
  Hooked real##Name asm("__real_" Symbol);                                     \
  Hooked wrap##Name asm("__wrap_" Symbol);
#endif

#define HOOK(Name, Symbol, Watch)                                              \
  DECLARE(Name, Symbol)                                                        \
  bool wrap##Name(void *Object, uintptr_t A, uintptr_t B, uintptr_t C) {       \
    static const uint32_t Bit = bitOf(#Name);                                  \
    Fired |= Bit;                                                              \
    bool Result = false;                                                       \
    auto Real = [&] { Result = real##Name(Object, A, B, C); };                 \
    if (DagProbe *Probe = DagProbe::current())                                 \
      Watch;                                                                   \
    else                                                                       \
      Real();                                                                  \
    return Result;                                                             \
  }

#define DAG_PHASE(Name, Symbol)                                                \
  HOOK(Name, Symbol,                                                           \
       runPhase(*Probe, #Name, *static_cast<SelectionDAG *>(Object),           \
                static_cast<CombineLevel>(A & 3), Real))
#define TYPE_LEGALIZER_STEP(Name, Symbol)                                      \
  HOOK(Name, Symbol,                                                           \
       Probe->runLegalizerStep(#Name, *reinterpret_cast<SDNode *>(A),          \
                               static_cast<unsigned>(B), Real))
#define MACHINE_EVENT(Name, Symbol)                                            \
  HOOK(Name, Symbol,                                                           \
       (Probe->Insertions.note(*static_cast<MachineFunction *>(Object),        \
                               *reinterpret_cast<MachineInstr *>(A)),          \
        Probe->noteEdit(static_cast<MachineFunction *>(Object),                \
                        *reinterpret_cast<MachineInstr *>(A)),                 \
        Real()))
#define INSTRUCTION_EVENT(Name, Symbol)                                        \
  HOOK(Name, Symbol, Probe->runEdit(*static_cast<MachineInstr *>(Object), Real))
#include "FoundHooks.def"
// NOLINTEND(bugprone-macro-parentheses, performance-no-int-to-ptr)

} // namespace lanefuzz
