// Reductions of options, features, attributes, flags, debug records and names.

#include "targets/Configurations.h"
#include "targets/TraitSupport.h"
#include "triage/reduce/Reduction.h"

#include "ir/FastMath.h"
#include "ir/FunctionEditor.h"
#include "support/Pattern.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

bool dropOptions(Program &P, Selection &Chosen) {
  const Flags Old = P.Config;
  for (const Flags::Option &Option : Old.options()) {
    if (Option.Name == "mtriple" || !Chosen.take())
      continue;
    P.Config.erase(Option.Name);
  }
  const Flags Plain = baseConfig(Machine::of(Old).family());
  if (Old.get("mtriple") != Plain.get("mtriple") && Chosen.take())
    P.Config.set("mtriple", Plain.get("mtriple").str());
  // Features say more than the name of a CPU that has them.
  if (Old.has("mcpu") && Plain.has("mattr") && !Old.has("mattr") &&
      Chosen.take()) {
    P.Config.erase("mcpu");
    P.Config.setFeatures(Plain.features());
  }
  return true;
}

bool dropFeatures(Program &P, Selection &Chosen) {
  // As flags, features are easier to read and can be dropped one by one.
  for (Function &F : P.module()) {
    if (F.isDeclaration() || !F.hasFnAttribute("target-features") ||
        !Chosen.take())
      continue;
    Flags Moved;
    Moved.set("mattr",
              F.getFnAttribute("target-features").getValueAsString().str());
    P.Config.setFeatures(Moved.overriddenBy(P.Config).features());
    F.removeFnAttr("target-features");
    return true;
  }
  const Backend &Owner = backendOf(P.Config);
  // Many features imply the vector unit, which may be all that is needed.
  const std::vector<std::string> Unit = {Owner.Scalable.Feature.str()};
  if (any_of(P.module(),
             [&](const Function &F) {
               return Machine::of(P.Config, &F).hasScalableVectors();
             }) &&
      !is_contained(P.Config.features(), Unit.front()) && Chosen.take()) {
    P.Config.setFeatures(Unit);
    for (const StringRef Option : Owner.MachineOptions)
      if (Machine::of(P.Config).isStreaming())
        P.Config.erase(Option);
    for (Function &F : P.module())
      for (const Surroundings::Trait &Row : Owner.FromClang.Traits)
        if (!Row.Feature.empty())
          removeTrait(F, Row);
    return true;
  }
  std::vector<std::string> Kept;
  for (const std::string &Feature : P.Config.features()) {
    const auto Step = find_if(Owner.PlainerFeatures, [&](const auto &Row) {
      return Row.first == Feature;
    });
    const bool Drops = Chosen.take(),
               Weakens = Step != Owner.PlainerFeatures.end() && Chosen.take();
    if (!Drops)
      Kept.push_back(Weakens ? Step->second.str() : Feature);
  }
  P.Config.setFeatures(Kept);
  return true;
}

static AttributeList withoutChosen(AttributeList List, LLVMContext &Context,
                                   Selection &Chosen) {
  const AttributeList Old = List;
  for (const unsigned Index : Old.indexes())
    for (const Attribute Each : Old.getAttributes(Index)) {
      // Constrained intrinsics need the first, and the second defaults to less.
      if (Each.hasAttribute(Attribute::StrictFP) ||
          Each.hasAttribute(Attribute::Alignment) || !Chosen.take())
        continue;
      List = Each.isStringAttribute()
                 ? List.removeAttributeAtIndex(Context, Index,
                                               Each.getKindAsString())
                 : List.removeAttributeAtIndex(Context, Index,
                                               Each.getKindAsEnum());
    }
  return List;
}

bool dropAttributes(Program &P, Selection &Chosen) {
  for (Function &F : P.module()) {
    if (F.isIntrinsic())
      continue;
    F.setAttributes(withoutChosen(F.getAttributes(), P.context(), Chosen));
    const bool Relaxes = F.hasFnAttribute(Attribute::StrictFP) &&
                         none_of(instructions(F),
                                 [](const Instruction &I) {
                                   return isa<ConstrainedFPIntrinsic>(I);
                                 }) &&
                         Chosen.take();
    if (Relaxes)
      F.removeFnAttr(Attribute::StrictFP);
    if (F.getCallingConv() != CallingConv::C && !F.hasAddressTaken() &&
        Chosen.take())
      setConvention(F, CallingConv::C);
    if ((F.hasAtLeastLocalUnnamedAddr() || F.isDSOLocal()) &&
        !F.hasLocalLinkage() && F.hasDefaultVisibility() && Chosen.take()) {
      F.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
      F.setDSOLocal(false);
    }
    if ((!F.hasExternalLinkage() || F.hasComdat() || F.hasSection() ||
         F.hasPersonalityFn()) &&
        Chosen.take()) {
      F.setLinkage(GlobalValue::ExternalLinkage);
      F.setComdat(nullptr);
      F.setSection("");
      F.setPersonalityFn(nullptr);
    }
    for (Instruction &I : instructions(F)) {
      if (auto *Call = dyn_cast<CallBase>(&I)) {
        Call->setAttributes(
            withoutChosen(Call->getAttributes(), P.context(), Chosen));
        if (Relaxes)
          Call->removeFnAttr(Attribute::StrictFP);
      }
    }
  }
  return true;
}

bool dropInstructionFlags(Program &P, Selection &Chosen) {
  for (Function &F : P.module()) {
    for (Instruction &I : instructions(F)) {
      if (hasFlags(I) && Chosen.take()) {
        I.dropPoisonGeneratingFlags();
        dropFastMathFlags(I);
      }
      if (I.hasMetadataOtherThanDebugLoc() && Chosen.take()) {
        SmallVector<std::pair<unsigned, MDNode *>> Attached;
        I.getAllMetadataOtherThanDebugLoc(Attached);
        for (const unsigned Kind : make_first_range(Attached))
          I.setMetadata(Kind, nullptr);
      }
      if (auto *Load = dyn_cast<LoadInst>(&I);
          Load && Load->isVolatile() && Chosen.take())
        Load->setVolatile(false);
      if (auto *Store = dyn_cast<StoreInst>(&I);
          Store && Store->isVolatile() && Chosen.take())
        Store->setVolatile(false);
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->isTailCall() && Chosen.take())
        Call->setTailCall(false);
    }
  }
  return true;
}

bool dropDebugRecords(Program &P, Selection &Chosen) {
  for (Function &F : P.module()) {
    for (Instruction &I : instructions(F)) {
      for (DbgRecord &Each : make_early_inc_range(I.getDbgRecordRange()))
        if (Chosen.take())
          Each.eraseFromParent();
      if (I.getDebugLoc() && Chosen.take())
        I.setDebugLoc({});
    }
  }
  return true;
}

/// A name or a text may be private. That of a library function may matter.
bool dropGlobalNames(Program &P, Selection &Chosen) {
  static const RE2 Plain(R"(f|[gT](\.?\d+)?|llvm\..*|)");
  for (GlobalValue &Each : P.module().global_values())
    if (!matches(Each.getName(), Plain) && Chosen.take()) {
      Each.setName("g");
      if (auto *Object = dyn_cast<GlobalObject>(&Each))
        Object->setComdat(nullptr);
    }
  for (GlobalObject &Each : P.module().global_objects())
    if (Each.getSection().size() > 1 && Chosen.take())
      Each.setSection("g");
  for (Function &F : P.module())
    for (const Attribute Each : F.getAttributes().getFnAttrs())
      if (Each.isStringAttribute() && Each.getValueAsString().size() > 1 &&
          matches(Each.getKindAsString(),
                  compiled("dontcall-.*|implicit-section-name|.*-section")) &&
          Chosen.take())
        F.addFnAttr(Each.getKindAsString(), "g");
  return true;
}

/// Names values in order, so that equal programs print alike.
bool dropNames(Program &P, Selection &Chosen) {
  bool Changed = false;
  if (!Chosen.take())
    return false;
  for (StructType *Each : P.module().getIdentifiedStructTypes())
    if (!matches(Each->getName(), compiled(R"(T(\.\d+)?|)"))) {
      Each->setName("T");
      Changed = true;
    }
  for (Function &F : P.module()) {
    if (F.isDeclaration())
      continue;
    if (F.getName() != "f" && !P.module().getNamedValue("f")) {
      F.setName("f");
      Changed = true;
    }
    SmallVector<std::pair<Value *, std::string>> Names;
    auto Plan = [&, Counts = StringMap<unsigned>()](Value &V,
                                                    StringRef Prefix) mutable {
      Names.emplace_back(&V, Prefix.str() + std::to_string(Counts[Prefix]++));
      Changed |= V.getName() != Names.back().second;
      V.setName("");
    };
    for (Argument &Each : F.args())
      Plan(Each, "a");
    for (BasicBlock &Block : F) {
      Plan(Block, "bb");
      for (Instruction &I : Block)
        if (!I.getType()->isVoidTy())
          Plan(I, "v");
    }
    for (const auto &[V, Name] : Names)
      V->setName(Name);
  }
  return Changed;
}

} // namespace lanefuzz
