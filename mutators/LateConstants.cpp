#include "mutators/LateConstants.h"

#include "compat/Ir.h"
#include "ir/IntrinsicSignature.h"
#include "mutators/Constants.h"
#include "targets/Configurations.h"

using namespace llvm;

namespace lanefuzz {

/// A target intrinsic that gives its operand when it gets that twice, or none.
static Intrinsic::ID idempotentIntrinsic(Builder &B, Type *Ty) {
  SmallVector<Intrinsic::ID> Found;
  FunctionType *Binary = FunctionType::get(Ty, {Ty, Ty}, false);
  for (const TargetFamily &Family : B.Target.backend().Families)
    for (const auto &[Name, Plain] : Family.Intrinsics.PlainForms)
      if (Plain.ends_with("max") || Plain.ends_with("min"))
        if (const Intrinsic::ID ID =
                compat::findIntrinsic((Family.Intrinsics.Prefix + Name).str());
            ID && fitsRegister(Ty, Family) &&
            IntrinsicSignature(ID).instantiate(B.getContext(), Ty) == Binary)
          Found.push_back(ID);
  return Found.empty() ? Intrinsic::not_intrinsic : B.Rng.pick(Found);
}

Value *lateConstant(Builder &B, Type *Ty) {
  // Most folds are for these three.
  Constant *Number =
      B.Rng.percent(80)
          ? B.Rng.pick({Constant::getNullValue(Ty), B.number(Ty, 1),
                        Constant::getAllOnesValue(Ty)})
          : interestingConstant(Ty, B.Rng);
  // Constant hoisting writes this, and selection keeps it opaque.
  if (!Ty->isVectorTy())
    return B.Insert(new BitCastInst(Number, Ty));
  // The first is known once operations are legal, the second once vectors are.
  if (const Intrinsic::ID ID =
          B.Rng.percent(65) ? idempotentIntrinsic(B, Ty) : 0)
    return B.intrinsic(Ty, ID, {Number, Number});
  return B.intrinsic(Ty, Intrinsic::umul_fix,
                     {Number, B.number(Ty, 1), B.getInt32(0)});
}

} // namespace lanefuzz
