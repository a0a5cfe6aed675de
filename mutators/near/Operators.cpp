// Near misses in what an operation does.

#include "ir/FastMath.h"
#include "mutators/near/NearMisses.h"
#include "support/Pattern.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

static unsigned withOtherSign(unsigned Opcode) {
  using I = Instruction;
  for (const auto &[Signed, Unsigned] :
       {std::pair<unsigned, unsigned>(I::SExt, I::ZExt),
        {I::AShr, I::LShr},
        {I::SDiv, I::UDiv},
        {I::SRem, I::URem},
        {I::SIToFP, I::UIToFP},
        {I::FPToSI, I::FPToUI}})
    if (Opcode == Signed || Opcode == Unsigned)
      return Signed + Unsigned - Opcode;
  return 0;
}

/// The intrinsic with the same signature whose name differs in an s or a u.
static Intrinsic::ID withOtherSign(const IntrinsicInst &Call) {
  static DenseMap<Intrinsic::ID, Intrinsic::ID> Twins;
  const Intrinsic::ID Own = Call.getIntrinsicID();
  const auto [Known, IsNew] = Twins.try_emplace(Own, Intrinsic::not_intrinsic);
  const StringRef Name = Intrinsic::getBaseName(Own);
  for (size_t Place = 0; IsNew && Place < Name.size(); ++Place) {
    std::string Other = Name.str();
    Other[Place] = Name[Place] == 's' ? 'u' : Name[Place] == 'u' ? 's' : '?';
    if (const Intrinsic::ID Twin = compat::findIntrinsic(Other);
        Twin && Intrinsic::getBaseName(Twin) == Other &&
        IntrinsicSignature(Twin).shape() == IntrinsicSignature(Own).shape())
      Known->second = Twin;
  }
  return Known->second;
}

bool flipSignedness(MutationContext &C) {
  const auto Chosen = pickAlike(C, [](Instruction &I) {
    return isa<IntrinsicInst>(I) ? withOtherSign(cast<IntrinsicInst>(I)) != 0
           : isa<ICmpInst>(I)    ? cast<ICmpInst>(I).isRelational()
                                 : withOtherSign(I.getOpcode()) != 0;
  });
  for (Instruction *Old : Chosen) {
    IRBuilder<NoFolder> B(Old);
    if (auto *Call = dyn_cast<IntrinsicInst>(Old)) {
      Call->setCalledFunction(compat::declareIntrinsic(
          C.P.module(), withOtherSign(*Call),
          compat::overloadsOf(*Call->getCalledFunction())));
    } else if (auto *Compare = dyn_cast<ICmpInst>(Old)) {
      Compare->setPredicate(Compare->getFlippedSignednessPredicate());
    } else {
      const unsigned Opcode = withOtherSign(Old->getOpcode());
      Old->replaceAllUsesWith(
          Old->isCast()
              ? B.CreateCast(static_cast<Instruction::CastOps>(Opcode),
                             Old->getOperand(0), Old->getType())
              : B.CreateNAryOp(Opcode,
                               {Old->getOperand(0), Old->getOperand(1)}));
      Old->eraseFromParent();
    }
  }
  dropUnusedDeclarations(C.P.module());
  return !Chosen.empty();
}

static SmallVector<std::pair<unsigned, unsigned>>
swappablePairs(const Instruction &I) {
  SmallVector<std::pair<unsigned, unsigned>> Pairs;
  for (const Use &Second : I.operands())
    for (const Use &First : make_range(I.op_begin(), &Second))
      if (!isa<PHINode>(I) && !I.isTerminator() &&
          First->getType() == Second->getType() && First != Second &&
          acceptsAnyValue(First) && acceptsAnyValue(Second))
        Pairs.emplace_back(First.getOperandNo(), Second.getOperandNo());
  return Pairs;
}

bool swapOperands(MutationContext &C) {
  const auto Chosen =
      pickAlike(C, [](Instruction &I) { return !swappablePairs(I).empty(); });
  const uint64_t Draw = C.Rng.bits();
  for (Instruction *I : Chosen) {
    const auto Pairs = swappablePairs(*I);
    const auto [First, Second] = Pairs[Draw % Pairs.size()];
    I->getOperandUse(First).swap(I->getOperandUse(Second));
  }
  return !Chosen.empty();
}

bool shiftPredicate(MutationContext &C) {
  const auto Chosen = pickAlike(C, IsaPred<CmpInst>);
  const unsigned Way = C.Rng.below(4);
  for (Instruction *I : Chosen) {
    auto &Compare = cast<CmpInst>(*I);
    const CmpInst::Predicate Old = Compare.getPredicate();
    const bool IsOrdering =
        CmpInst::isStrictPredicate(Old) || CmpInst::isNonStrictPredicate(Old);
    Compare.setPredicate(
        Way == 0 && Compare.isFPPredicate()
            ? static_cast<CmpInst::Predicate>(Old ^ CmpInst::FCMP_UNO)
        : Way <= 1 && IsOrdering ? Compare.getFlippedStrictnessPredicate()
        : Way == 2 && IsOrdering ? Compare.getSwappedPredicate()
                                 : Compare.getInversePredicate());
  }
  return !Chosen.empty();
}

bool dropFlag(MutationContext &C) {
  const auto Chosen = pickAlike(C, [](Instruction &I) {
    return I.hasPoisonGeneratingFlags() || hasFastMathFlags(I);
  });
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
