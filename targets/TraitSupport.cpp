#include "targets/TraitSupport.h"

#include "support/VectorTypes.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace lanefuzz {

using Trait = Surroundings::Trait;

bool canHonour(const Machine &Target, const Trait &Row) {
  return (Row.Feature.empty() || Target.has(Row.Feature)) &&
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

bool lowersVaArg(const Machine &Target, Type *Ty) {
  const bool IsDarwin = Target.triple().isOSDarwin();
  if ((Target.backend().FromClang.LowersVaArgOnlyOnDarwin && !IsDarwin) ||
      !Ty->isSingleValueType() || Ty->isScalableTy())
    return false;
  return Ty->isVectorTy() ? IsDarwin && hasMachineWidth(Ty) &&
                                Target.family().FitsRegister(Ty)
                          : hasMachineWidth(Ty) || Ty->isIntegerTy(128);
}

} // namespace lanefuzz
