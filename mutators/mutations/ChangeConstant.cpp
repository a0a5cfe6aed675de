#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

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
  else
    Edge->set(constantFor(*Edge, C.Rng));
  return true;
}

} // namespace lanefuzz
