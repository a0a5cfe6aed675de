// Mutations of what an operation does.

#include "compat/Ir.h"
#include "mutators/Conditions.h"
#include "mutators/mutate/Mutations.h"
#include "support/Pattern.h"
#include "llvm/ADT/SetVector.h"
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

/// Operations that take the same operands, and so can stand for each other.
static ArrayRef<unsigned> siblingsOf(unsigned Opcode) {
  using I = Instruction;
  static const std::vector<unsigned> Groups[] = {
      {I::Add, I::Sub, I::Mul, I::And, I::Or, I::Xor},
      {I::Shl, I::LShr, I::AShr},
      {I::SDiv, I::UDiv, I::SRem, I::URem},
      {I::FAdd, I::FSub, I::FMul, I::FDiv},
      {I::ZExt, I::SExt},
      {I::SIToFP, I::UIToFP},
      {I::FPToSI, I::FPToUI}};
  for (const std::vector<unsigned> &Group : Groups)
    if (is_contained(Group, Opcode))
      return Group;
  return {};
}

static bool changeIntrinsic(IntrinsicInst &Call, Random &Rng) {
  const std::vector<Intrinsic::ID> Siblings =
      genericSiblingsOf(Call.getIntrinsicID());
  const Intrinsic::ID Other = Siblings.empty() ? 0 : Rng.pick(Siblings);
  if (!Other || Other == Call.getIntrinsicID())
    return false;
  Module &M = *Call.getModule();
  Call.setCalledFunction(compat::declareIntrinsic(
      M, Other, compat::overloadsOf(*Call.getCalledFunction())));
  dropUnusedDeclarations(M);
  return true;
}

/// Turns a pattern into a near miss: another opcode, intrinsic or predicate.
bool changeOpcode(MutationContext &C) {
  Instruction *Old = C.pickInstruction([](Instruction &I) {
    // The siblings of these have other rules for their operands.
    if (isa<VPIntrinsic, ConstrainedFPIntrinsic>(I) || callsTargetIntrinsic(I))
      return false;
    return isa<CmpInst, IntrinsicInst>(I) || !siblingsOf(I.getOpcode()).empty();
  });
  if (!Old)
    return false;
  if (auto *Call = dyn_cast<IntrinsicInst>(Old))
    return changeIntrinsic(*Call, C.Rng);
  if (auto *Compare = dyn_cast<CmpInst>(Old)) {
    Compare->setPredicate(
        randomPredicate(Old->getOperand(0)->getType(), C.Rng));
    return true;
  }
  const ArrayRef<unsigned> Siblings = siblingsOf(Old->getOpcode());
  const unsigned Opcode = C.Rng.pick(Siblings);
  IRBuilder<NoFolder> B(Old->getParent(), Old->getIterator());
  Value *Left = Old->getOperand(0);
  if (isa<FPToSIInst, FPToUIInst>(Old) && C.Rng.percent(50)) {
    Old->replaceAllUsesWith(B.CreateIntrinsic(Old->getType(),
                                              Opcode == Instruction::FPToSI
                                                  ? Intrinsic::fptosi_sat
                                                  : Intrinsic::fptoui_sat,
                                              {Left}));
  } else if (isa<CastInst>(Old)) {
    Old->replaceAllUsesWith(B.CreateCast(
        static_cast<Instruction::CastOps>(Opcode), Left, Old->getType()));
  } else {
    Old->replaceAllUsesWith(B.CreateBinOp(
        static_cast<Instruction::BinaryOps>(Opcode), Left, Old->getOperand(1)));
  }
  Old->eraseFromParent();
  return true;
}

static bool canPredicate(const Instruction &I) {
  return I.getType()->isVectorTy() &&
         isa<BinaryOperator, UnaryOperator, CastInst>(I) &&
         compat::predicatedForm(I.getOpcode());
}

/// Puts an operation and those that feed it under one mask and one length, as a
/// vectorizer does with the tail of a loop.
bool predicate(MutationContext &C) {
  Instruction *Root = C.pickInstruction(canPredicate);
  if (!Root || !backendOf(C.P.Config).LowersVpOperations)
    return false;
  return C.edit([&](const Workbench &Bench) {
    Builder B(Bench, *Root);
    Type *MaskType = Root->getType()->getWithNewType(B.getInt1Ty());
    Value *Mask = B.number(MaskType, 1);
    if (C.Rng.percent(60))
      Mask = Bench.Editor.addArgument(MaskType);
    Value *Length = Bench.Editor.addArgument(B.getInt32Ty());
    for (SmallSetVector<Instruction *, 4> Pending(&Root, &Root + 1);
         !Pending.empty();) {
      Instruction *Old = Pending.pop_back_val();
      SmallVector<Value *> Arguments(Old->operand_values());
      for (Value *Operand : Arguments)
        if (auto *I = dyn_cast<Instruction>(Operand); I && canPredicate(*I))
          Pending.insert(I);
      Arguments.append({Mask, Length});
      B.SetInsertPoint(Old);
      CallInst *New = B.intrinsic(
          Old->getType(), compat::predicatedForm(Old->getOpcode()), Arguments);
      New->copyIRFlags(Old);
      Old->replaceAllUsesWith(New);
      Old->eraseFromParent();
    }
    return true;
  });
}

} // namespace lanefuzz
