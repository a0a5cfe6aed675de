// The rules on what a machine or a platform must offer.

#include "contract/Checks.h"
#include "support/VectorTypes.h"
#include "targets/TraitSupport.h"
#include "llvm/IR/EHPersonalities.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace lanefuzz {

std::string check::scalableTypes(const Function &F, const Machine &Target) {
  if (const StringRef Needed = Target.backend().StreamingFeature;
      Target.isStreaming() && !Target.has(Needed))
    return "streaming mode needs +" + Needed.str();
  const Type *Ty = findUnsupportedType(F, Target);
  return Ty ? "the target's features do not provide " + nameOf(Ty) : "";
}

static std::string findUnhonoured(const Function &F, bool IsCallee,
                                  const Machine &Target) {
  for (const Attribute Each : F.getAttributes().getFnAttrs()) {
    const StringRef Name =
        Each.isStringAttribute()
            ? Each.getKindAsString()
            : Attribute::getNameFromAttrKind(Each.getKindAsEnum());
    for (const Surroundings::Trait &Row : Target.backend().FromClang.Traits)
      if ((Row.IsInterface || !IsCallee) &&
          Row.Attribute.split('=').first == Name && !canHonour(Target, Row))
        return Name.str() + (Row.Feature.empty() || Target.has(Row.Feature)
                                 ? " is not for Windows"
                                 : " needs +" + Row.Feature.str());
  }
  return "";
}

std::string check::attributes(const Function &F, const Machine &Target) {
  std::string Found = findUnhonoured(F, /*IsCallee=*/false, Target);
  for (const Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallBase>(&I); Call && Found.empty() &&
                                                   Call->getCalledFunction() &&
                                                   !Call->getIntrinsicID())
      Found = findUnhonoured(*Call->getCalledFunction(), true, Target);
  return Found;
}

std::string check::funclets(const Function &F, const Machine &Target) {
  return F.hasPersonalityFn() && !Target.triple().isOSWindows() &&
                 isFuncletEHPersonality(
                     classifyEHPersonality(F.getPersonalityFn()))
             ? "funclets are only for Windows"
             : "";
}

std::string check::signedPointers(const Instruction &I, const Machine &Target) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call &&
                 (Call->getOperandBundle(LLVMContext::OB_ptrauth) ||
                  Call->getCalledOperand()->getName().starts_with(
                      "llvm.ptrauth.")) &&
                 !Target.has(Target.backend().FromClang.SigningFeature)
             ? "the target's features do not provide signed pointers"
             : "";
}

std::string check::variadicArguments(const Instruction &I,
                                     const Machine &Target) {
  return isa<VAArgInst>(I) && !lowersVaArg(Target, I.getType())
             ? "the front end has to lower this va_arg"
             : "";
}

std::string check::vscale(const CallBase &Call, const Machine &Target) {
  const bool Asks =
      Call.getIntrinsicID() == Intrinsic::vscale ||
      (Call.getIntrinsicID() == Intrinsic::experimental_get_vector_length &&
       match(Call.getArgOperand(2), PatternMatch::m_One()));
  return Asks && !Target.hasScalableVectors()
             ? "the target's features do not provide vscale"
             : "";
}

std::string check::namedRegisters(const CallBase &Call, const Machine &Target) {
  if (!is_contained({Intrinsic::read_register, Intrinsic::write_register,
                     Intrinsic::read_volatile_register},
                    Call.getIntrinsicID()))
    return "";
  Type *Ty =
      Call.arg_size() > 1 ? Call.getArgOperand(1)->getType() : Call.getType();
  const auto *Name = dyn_cast<MDNode>(
      cast<MetadataAsValue>(Call.getArgOperand(0))->getMetadata());
  const bool IsStackPointer =
      Name && Name->getNumOperands() && Name->getOperand(0).equalsStr("sp");
  return (IsStackPointer ? Ty->isIntegerTy(Target.pointerBits())
                         : Ty->isIntegerTy())
             ? ""
             : "a named register is accessed with a type that does not suit it";
}

} // namespace lanefuzz
