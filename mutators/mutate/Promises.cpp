// Mutations of what an instruction promises.

#include "ir/FastMath.h"
#include "mutators/mutate/Mutations.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;

namespace lanefuzz {

/// As clang does for a bool or an enumeration.
static void promiseRange(LoadInst &Load, Random &Rng) {
  const unsigned Bits = bitsOf(Load.getType());
  Load.setMetadata(
      LLVMContext::MD_range,
      MDBuilder(Load.getContext())
          .createRange(APInt::getZero(Bits),
                       APInt::getOneBitSet(Bits, Rng.below(Bits))));
}

/// Changes what an instruction promises: wrapping, exactness, fast math, a
/// range or alignment.
bool changeFlags(MutationContext &C) {
  Instruction *I = C.pickInstruction([](Instruction &Each) {
    return isa<OverflowingBinaryOperator, PossiblyExactOperator, FPMathOperator,
               PossiblyDisjointInst, PossiblyNonNegInst, TruncInst, LoadInst,
               StoreInst>(Each);
  });
  if (!I)
    return false;
  Random &Rng = C.Rng;
  if (isa<LoadInst, StoreInst>(I) && Rng.percent(25))
    I->setMetadata(LLVMContext::MD_nontemporal,
                   MDNode::get(I->getContext(),
                               ConstantAsMetadata::get(ConstantInt::get(
                                   Type::getInt32Ty(I->getContext()), 1))));
  if (auto *Load = dyn_cast<LoadInst>(I)) {
    if (Load->getType()->isIntOrIntVectorTy() && Rng.percent(25))
      promiseRange(*Load, Rng);
    Load->setAlignment(Align(1U << Rng.below(5)));
    Load->setVolatile(Rng.percent(20));
  } else if (auto *Store = dyn_cast<StoreInst>(I)) {
    Store->setAlignment(Align(1U << Rng.below(5)));
    Store->setVolatile(Rng.percent(20));
  } else if (isa<FPMathOperator>(I)) {
    I->setFast(Rng.percent(50));
    I->setHasNoNaNs(Rng.percent(60));
    I->setHasNoSignedZeros(Rng.percent(60));
    I->setHasAllowContract(Rng.percent(60));
  } else if (isa<PossiblyExactOperator>(I)) {
    I->setIsExact(!I->isExact());
  } else if (auto *Or = dyn_cast<PossiblyDisjointInst>(I)) {
    Or->setIsDisjoint(!Or->isDisjoint());
  } else if (isa<PossiblyNonNegInst>(I)) {
    I->setNonNeg(!I->hasNonNeg());
  } else {
    I->setHasNoSignedWrap(Rng.percent(60));
    I->setHasNoUnsignedWrap(Rng.percent(60));
  }
  return true;
}

bool dropFlag(MutationContext &C) {
  const auto Chosen = pickAlike(C, hasFlags);
  const unsigned Way = C.Rng.below(6);
  for (Instruction *I : Chosen) {
    if (isa<FPMathOperator>(I)) {
      FastMathFlags Kept = I->getFastMathFlags();
      Kept.setNoSignedZeros(Kept.noSignedZeros() && Way % 2);
      Kept.setNoNaNs(Kept.noNaNs() && Way != 1);
      Kept.setNoInfs(Kept.noInfs() && Way != 3);
      I->copyFastMathFlags(Way == 5 ? FastMathFlags() : Kept);
    } else if (isa<OverflowingBinaryOperator>(I) && Way < 4) {
      // Each promise is the other's near miss.
      I->setHasNoSignedWrap(Way % 2);
      I->setHasNoUnsignedWrap(!(Way % 2));
    } else {
      I->dropPoisonGeneratingFlags();
    }
  }
  return !Chosen.empty();
}

} // namespace lanefuzz
