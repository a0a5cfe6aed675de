#include "mutators/Conditions.h"

using namespace llvm;

namespace lanefuzz {

using enum Instruction::BinaryOps;

CmpInst::Predicate randomPredicate(Type *Ty, Random &Rng) {
  return static_cast<CmpInst::Predicate>(
      Ty->isFPOrFPVectorTy() ? Rng.between(CmpInst::FCMP_OEQ, CmpInst::FCMP_UNE)
                             : Rng.between(CmpInst::FIRST_ICMP_PREDICATE,
                                           CmpInst::LAST_ICMP_PREDICATE));
}

static Value *scalarTest(Builder &B) {
  Type *Ty = B.Rng.pick<Type *>({B.getInt8Ty(), B.getInt32Ty(), B.getInt32Ty(),
                                 B.getInt64Ty(), B.getInt64Ty(), B.getHalfTy(),
                                 B.getFloatTy(), B.getDoubleTy()});
  Value *Left = B.variable(Ty);
  if (Ty->isIntegerTy() && B.Rng.percent(12)) {
    Value *Both = B.CreateBinaryIntrinsic(
        B.Rng.pick(
            {Intrinsic::sadd_with_overflow, Intrinsic::uadd_with_overflow,
             Intrinsic::ssub_with_overflow, Intrinsic::usub_with_overflow,
             Intrinsic::smul_with_overflow, Intrinsic::umul_with_overflow}),
        Left, B.operand(Ty));
    return B.CreateExtractValue(Both, 1);
  }
  if (Ty->isIntegerTy() && B.Rng.percent(35))
    Left = B.CreateBinOp(B.Rng.pick({And, And, Add, Sub}), Left, B.operand(Ty));
  return B.CreateCmp(randomPredicate(Ty, B.Rng), Left,
                     B.Rng.percent(35) ? Constant::getNullValue(Ty)
                                       : B.operand(Ty));
}

Value *branchCondition(Builder &B, VectorType *Ty) {
  if (B.Rng.percent(35))
    return B.Rng.percent(60) ? B.CreateOrReduce(B.mask(Ty))
                             : B.variable(B.getInt1Ty());
  Value *Holds = scalarTest(B);
  return B.Rng.percent(35)
             ? B.CreateBinOp(B.Rng.pick({And, Or}), Holds, scalarTest(B))
             : Holds;
}

} // namespace lanefuzz
