// Stands in front of the functions with which LLVM puts one value for another.
// compat/Hooks.def names them.

#include "codegen/probe/DagProbe.h"
#include "codegen/probe/Tracer.h"
#include "codegen/probe/Watcher.h"

#include "llvm/Support/SaveAndRestore.h"

#include <dlfcn.h>

using namespace llvm;

namespace lanefuzz {

using Relation = DagTrace::Relation;

/// In a shared LLVM, these functions call each other through the hooks.
static bool IsReplacing = false;

static Tracer *tracer() {
  DagProbe *Probe = DagProbe::current();
  return Probe && !IsReplacing ? Probe->tracer() : nullptr;
}

static Watcher *watcher() {
  return DagProbe::current() ? DagProbe::current()->watcher() : nullptr;
}

[[maybe_unused]] static void replace(SDValue Old, SDValue New,
                                     function_ref<void()> Real) {
  if (!DagProbe::current() || !New || Old == New)
    return Real();
  DagProbe::current()->noteReplacement(*Old.getNode());
  if (watcher())
    watcher()->noteReplacement(Old, New);
  Tracer *Steps = tracer();
  if (!Steps)
    return Real();
  const SaveAndRestore Nested(IsReplacing, true);
  Steps->step(Relation::Same, Old, New, Real);
}

[[maybe_unused]] static void record(Relation How, SDValue Old,
                                    ArrayRef<SDValue> New) {
  if (watcher())
    watcher()->noteReplacement(Old, New.front());
  if (Tracer *Steps = tracer())
    Steps->step(How, Old, New);
}

/// Vector operations are legalized by giving their users new operands.
[[maybe_unused]] static void update(const SDNode &User,
                                    ArrayRef<SDValue> Operands) {
  if ((tracer() || watcher()) &&
      DagProbe::current()->phase() == DagPhase::LegalizeVectors)
    for (const auto &[Old, New] : zip(User.ops(), Operands))
      if (Old != New)
        record(Relation::Same, Old, New);
}

[[maybe_unused]] static void select(void *Selector, const SDNode &Root,
                                    function_ref<void()> Real) {
  if (Tracer *Steps = tracer())
    Steps->watchSelection(Selector, Root, Real);
  else if (watcher())
    watcher()->runSelection(Root, Real);
  else
    Real();
}

[[maybe_unused]] static void choose(unsigned Opcode) {
  if (watcher())
    watcher()->noteEdit();
  if (Tracer *Steps = tracer())
    Steps->noteChoice(Opcode);
}

/// IRBuilder names every instruction that it inserts.
[[maybe_unused]] static void name(const Value &Named) {
  if (watcher() && isa<Instruction>(Named))
    watcher()->noteEdit();
  if (Tracer *Steps = isa<Instruction>(Named) ? tracer() : nullptr)
    Steps->noteEdit(cast<Instruction>(Named).getOpcodeName());
}

// Each sort of row in Hooks.def has its own parameters.
// NOLINTBEGIN(bugprone-macro-parentheses)
#ifdef LANEFUZZ_SHARED_LLVM
#define DECLARE(Name, Symbol, Type)                                            \
  static auto *const real##Name =                                              \
      reinterpret_cast<std::add_pointer_t<Type>>(dlsym(RTLD_NEXT, Symbol));    \
  std::type_identity_t<Type> wrap##Name asm(Symbol);
#else
#define DECLARE(Name, Symbol, Type)                                            \
  std::type_identity_t<Type> real##Name asm("__real_" Symbol);                 \
  std::type_identity_t<Type> wrap##Name asm("__wrap_" Symbol);
#endif
#define HOOK(Name, Symbol, Result, Parameters, ...)                            \
  DECLARE(Name, Symbol, Result Parameters)                                     \
  Result wrap##Name Parameters { return __VA_ARGS__; }

#define REPLACES_VALUE(Name, Symbol)                                           \
  HOOK(Name, Symbol, void, (void *Dag, SDValue Old, SDValue New),              \
       replace(Old, New, [&] { real##Name(Dag, Old, New); }))
#define REPLACES_RESULTS(Name, Symbol)                                         \
  HOOK(Name, Symbol, void, (void *Dag, SDNode *Old, const SDValue *New),       \
       replace({Old, 0}, *New, [&] { real##Name(Dag, Old, New); }))
#define REPLACES_NODE(Name, Symbol)                                            \
  HOOK(Name, Symbol, void, (void *Dag, SDNode *Old, SDNode *New),              \
       replace({Old, 0}, {New, 0}, [&] { real##Name(Dag, Old, New); }))
#define UPDATES_OPERANDS(Name, Symbol)                                         \
  HOOK(Name, Symbol, SDNode *,                                                 \
       (void *Dag, SDNode *User, ArrayRef<SDValue> New),                       \
       (update(*User, New), real##Name(Dag, User, New)))
#define EMBEDS(Name, Symbol)                                                   \
  HOOK(Name, Symbol, void, (void *Owner, SDValue Old, SDValue New),            \
       (record(Relation::Embedded, Old, New), real##Name(Owner, Old, New)))
#define HALVES(Name, Symbol)                                                   \
  HOOK(Name, Symbol, void,                                                     \
       (void *Owner, SDValue Old, SDValue Low, SDValue High),                  \
       (record(Relation::Name, Old, {Low, High}),                              \
        real##Name(Owner, Old, Low, High)))
#define NAMES(Name, Symbol)                                                    \
  HOOK(Name, Symbol, void, (Value * Named, const Twine *Text),                 \
       (name(*Named), real##Name(Named, Text)))
#define MORPHS(Name, Symbol)                                                   \
  HOOK(Name, Symbol, SDNode *,                                                 \
       (void *Dag, SDNode *Old, unsigned Opcode, EVT Type,                     \
        ArrayRef<SDValue> Operands),                                           \
       (choose(Opcode), real##Name(Dag, Old, Opcode, Type, Operands)))
// The last word means nothing to some versions.
#define SELECTS(Name, Symbol)                                                  \
  HOOK(Name, Symbol, void,                                                     \
       (void *Owner, SDNode *A, void *B, void *C, void *D),                    \
       select(Owner, *A, [&] { real##Name(Owner, A, B, C, D); }))
#define REWRITE(Name, Symbol, Sort) Sort(Name, Symbol)
#define DAG_PHASE(Name, Symbol)
#define TYPE_LEGALIZER_STEP(Name, Symbol)
#define MACHINE_EVENT(Name, Symbol)
#define INSTRUCTION_EVENT(Name, Symbol)
#include "FoundHooks.def"
// NOLINTEND(bugprone-macro-parentheses)

} // namespace lanefuzz
