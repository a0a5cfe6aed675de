#include "targets/TraitSupport.h"

#include "support/VectorTypes.h"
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

bool lowersVaArg(const Machine &Target, Type *Ty) {
  const bool IsDarwin = Target.triple().isOSDarwin();
  if ((Target.backend().Around.LowersVaArgOnlyOnDarwin && !IsDarwin) ||
      !Ty->isSingleValueType() || Ty->isScalableTy())
    return false;
  return Ty->isVectorTy() ? IsDarwin && hasMachineWidth(Ty) &&
                                Target.family().FitsRegister(Ty)
                          : hasMachineWidth(Ty) || Ty->isIntegerTy(128);
}

/// The verifier lets any type through, though it has to suit the register.
static bool misnamesRegister(const CallBase &Call, const Machine &Target) {
  if (!is_contained({Intrinsic::read_register, Intrinsic::write_register,
                     Intrinsic::read_volatile_register},
                    Call.getIntrinsicID()))
    return false;
  Type *Ty =
      Call.arg_size() > 1 ? Call.getArgOperand(1)->getType() : Call.getType();
  const auto *Name = dyn_cast<MDNode>(
      cast<MetadataAsValue>(Call.getArgOperand(0))->getMetadata());
  const bool IsStackPointer =
      Name && Name->getNumOperands() && Name->getOperand(0).equalsStr("sp");
  return IsStackPointer ? !Ty->isIntegerTy(Target.pointerBits())
                        : !Ty->isIntegerTy();
}

std::string findUnsupportedTrait(const Function &F, const Machine &Target) {
  if (F.hasPersonalityFn() && !Target.triple().isOSWindows() &&
      isFuncletEHPersonality(classifyEHPersonality(F.getPersonalityFn())))
    return "funclets are only for Windows";
  std::string Found = findUnsupportedAttribute(F, false, Target);
  for (const Instruction &I : instructions(F)) {
    if (isa<VAArgInst>(I) && !lowersVaArg(Target, I.getType()))
      return "the front end has to lower this va_arg";
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || !Found.empty())
      continue;
    if (misnamesRegister(*Call, Target))
      return "a named register is accessed with a type that does not suit it";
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
