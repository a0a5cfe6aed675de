#include "mutators/Constants.h"
#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// A number beside \p Old, which is one lane or a scalar.
static Constant *nudged(Constant *Old, Random &Rng) {
  const auto *Integer = dyn_cast<ConstantInt>(Old);
  if (!Integer)
    return interestingConstant(Old->getType(), Rng);
  const APInt &Number = Integer->getValue();
  return ConstantInt::get(Old->getType(),
                          Rng.pick({Number + 1, Number - 1, -Number, ~Number,
                                    Number.shl(1), Number.lshr(1)}));
}

/// What a combine that matches \p Old must just fail to match. May be null.
static Constant *nearMiss(Constant *Old, Random &Rng) {
  auto *Ty = dyn_cast<VectorType>(Old->getType());
  if (!Ty)
    return nudged(Old, Rng);
  if (Constant *Splat = Old->getSplatValue();
      Splat && (Ty->isScalableTy() || Rng.percent(50)))
    return ConstantVector::getSplat(Ty->getElementCount(), nudged(Splat, Rng));
  SmallVector<Constant *> Lanes;
  for (const unsigned Lane : seq(lanesOf(Ty)))
    Lanes.push_back(Old->getAggregateElement(Lane));
  if (Ty->isScalableTy() || is_contained(Lanes, nullptr))
    return nullptr;
  Constant *&Changed = Rng.pick(Lanes);
  Changed = bitsOf(Ty) > 1 && Rng.percent(30)
                ? PoisonValue::get(Ty->getElementType())
                : nudged(Changed, Rng);
  return ConstantVector::get(Lanes);
}

/// Changes a constant, a lane index or a shuffle mask.
bool changeConstant(MutationContext &C) {
  auto *Shuffle =
      cast_or_null<ShuffleVectorInst>(C.pickInstruction([](Instruction &I) {
        return isa<ShuffleVectorInst>(I) && !I.getType()->isScalableTy();
      }));
  if (Shuffle && C.Rng.percent(45)) {
    const unsigned Lanes = lanesOf(Shuffle->getOperand(0)->getType());
    SmallVector<int> Mask(Shuffle->getShuffleMask());
    if (C.Rng.percent(50))
      C.Rng.pick(Mask) = static_cast<int>(C.Rng.below(2 * Lanes + 1)) - 1;
    else
      Mask = patternedMask(Lanes, Mask.size(), C.Rng);
    Shuffle->setShuffleMask(Mask);
    return true;
  }
  Use *Edge = C.pickOperand([](Use &Operand) {
    Type *Ty = Operand->getType();
    // A scalar argument may be a length, and an offset must stay in bounds.
    return isa<Constant>(Operand) &&
           (Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy()) &&
           (Ty->isVectorTy() ||
            !isa<CallBase, GetElementPtrInst>(Operand.getUser()));
  });
  if (!Edge)
    return false;
  auto *User = cast<Instruction>(Edge->getUser());
  Type *Ty = Edge->get()->getType();
  const bool IsLast = Edge == User->op_end() - 1;
  if (IsLast && isa<ExtractElementInst, InsertElementInst>(User))
    Edge->set(ConstantInt::get(
        Ty, C.Rng.below(lanesOf(User->getOperand(0)->getType()))));
  else if (Constant *Near =
               !User->isIntDivRem() && !User->isShift() && C.Rng.percent(40)
                   ? nearMiss(cast<Constant>(Edge->get()), C.Rng)
                   : nullptr)
    Edge->set(Near);
  else
    Edge->set(constantFor(*Edge, C.Rng));
  return true;
}

} // namespace lanefuzz
