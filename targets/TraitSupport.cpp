#include "targets/TraitSupport.h"

#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace lanefuzz {

using Trait = Surroundings::Trait;

static bool hasFeatureFor(const Machine &Target, const Trait &Row) {
  return Row.Feature.empty() || Target.has(Row.Feature);
}

bool canHonour(const Machine &Target, const Trait &Row) {
  return hasFeatureFor(Target, Row) &&
         (Row.IsPortable || !Target.triple().isOSWindows());
}

bool removeTrait(Function &F, const Trait &Row) {
  const AttributeList Old = F.getAttributes();
  const StringRef Name = Row.Attribute.split('=').first;
  if (const Attribute::AttrKind Kind = Attribute::getAttrKindFromName(Name))
    F.removeFnAttr(Kind);
  else
    F.removeFnAttr(Name);
  return F.getAttributes() != Old;
}

static StringRef nameOf(Attribute Given) {
  return Given.isStringAttribute()
             ? Given.getKindAsString()
             : Attribute::getNameFromAttrKind(Given.getKindAsEnum());
}

static std::string findUnsupportedAttribute(const Function &F, bool IsCallee,
                                            const Machine &Target) {
  for (const Attribute Each : F.getAttributes().getFnAttrs())
    for (const Trait &Row : Target.backend().Around.Traits)
      if ((Row.IsInterface || !IsCallee) &&
          Row.Attribute.split('=').first == nameOf(Each) &&
          !canHonour(Target, Row))
        return nameOf(Each).str() + (hasFeatureFor(Target, Row)
                                         ? " is not for Windows"
                                         : " needs +" + Row.Feature.str());
  return "";
}

static bool usesSignedPointer(const CallBase &Call) {
  return Call.getOperandBundle(LLVMContext::OB_ptrauth) ||
         Call.getCalledOperand()->getName().starts_with("llvm.ptrauth.");
}

bool lowersVaArg(const Machine &Target) {
  return !Target.backend().Around.LowersVaArgOnlyOnDarwin ||
         Target.triple().isOSDarwin();
}

std::string findUnsupportedTrait(const Function &F, const Machine &Target) {
  if (F.hasPersonalityFn() && !Target.triple().isOSWindows() &&
      isFuncletEHPersonality(classifyEHPersonality(F.getPersonalityFn())))
    return "funclets are only for Windows";
  std::string Found = findUnsupportedAttribute(F, false, Target);
  for (const Instruction &I : instructions(F)) {
    if (isa<VAArgInst>(I) && !lowersVaArg(Target))
      return "va_arg is only for Darwin";
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || !Found.empty())
      continue;
    if (usesSignedPointer(*Call) &&
        !Target.has(Target.backend().Around.SigningFeature))
      return "the target's features do not provide signed pointers";
    if (Call->getCalledFunction() && !Call->getIntrinsicID())
      Found =
          findUnsupportedAttribute(*Call->getCalledFunction(), true, Target);
  }
  return Found;
}

} // namespace lanefuzz
