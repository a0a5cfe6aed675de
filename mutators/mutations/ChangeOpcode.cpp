#include "mutators/Conditions.h"
#include "mutators/Mutation.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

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

/// Turns a pattern into a near miss: another opcode, intrinsic, predicate or
/// operand order.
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
    Value *Right = Old->getOperand(1);
    if (!Old->isShift() && !Old->isIntDivRem() && C.Rng.percent(30))
      std::swap(Left, Right);
    Old->replaceAllUsesWith(B.CreateBinOp(
        static_cast<Instruction::BinaryOps>(Opcode), Left, Right));
  }
  Old->eraseFromParent();
  return true;
}

} // namespace lanefuzz
