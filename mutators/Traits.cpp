#include "mutators/Traits.h"

#include "ir/FunctionEditor.h"
#include "targets/TraitSupport.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanefuzz {

using Trait = Surroundings::Trait;

constexpr Trait OfAnyBackend[] = {{"optsize"},
                                  {"optsize"},
                                  {"minsize"},
                                  {"minsize"},
                                  {"nounwind"},
                                  {"uwtable"},
                                  {"sspreq"},
                                  {"noredzone"},
                                  {"stackrealign"},
                                  {"frame-pointer=all"},
                                  {"frame-pointer=non-leaf"},
                                  {"probe-stack=inline-asm"},
                                  {"reciprocal-estimates=all"},
                                  {"patchable-function-entry=2"}};

static void add(Function &F, StringRef Text, Random &Rng) {
  const auto [Name, Value] = Text.split('=');
  const Attribute::AttrKind Kind = Attribute::getAttrKindFromName(Name);
  if (Kind == Attribute::UWTable)
    F.setUWTableKind(Rng.pick({UWTableKind::Sync, UWTableKind::Async}));
  else if (Kind)
    F.addFnAttr(Kind);
  else
    F.addFnAttr(Name, Value);
}

void toggleTrait(Function &F, const Machine &Target, Random &Rng) {
  SmallVector<Trait> Rows;
  if (!F.isDeclaration())
    append_range(Rows, OfAnyBackend);
  // Those that need a feature have few machines to get their turn on.
  for (const Trait &Row : Target.backend().FromClang.Traits)
    if (canHonour(Target, Row))
      if (Row.IsInterface || !F.isDeclaration())
        Rows.append(Row.Feature.empty() ? 1 : 3, Row);
  if (Rows.empty())
    return;
  const Trait &Row = Rng.pick(Rows);
  if (removeTrait(F, Row))
    return;
  add(F, Row.Attribute, Rng);
  if (!Row.With.empty())
    add(F, Row.With, Rng);
}

void dropTraits(Module &M, const Backend &Old) {
  for (Function &F : M) {
    for (const Trait &Row : Old.FromClang.Traits)
      removeTrait(F, Row);
    setConvention(F, CallingConv::C);
  }
}

} // namespace lanefuzz
