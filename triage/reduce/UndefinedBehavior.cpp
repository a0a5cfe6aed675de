#include "triage/reduce/UndefinedBehavior.h"

#include "compat/Ir.h"
#include "support/VectorTypes.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

/// Whether \p V is a constant with a lane that is undefined or \p IsBad.
static bool hasLane(const Value *V, function_ref<bool(const APInt &)> IsBad) {
  const auto *C = dyn_cast<Constant>(V);
  if (!C)
    return false;
  if (const auto *Number = dyn_cast<ConstantInt>(C))
    return IsBad(Number->getValue());
  if (isa<UndefValue>(C))
    return true;
  if (!C->getType()->isVectorTy())
    return false;
  if (const Constant *Splat = C->getSplatValue())
    return hasLane(Splat, IsBad);
  return any_of(seq(lanesOf(C->getType())), [&](unsigned Lane) {
    return C->getAggregateElement(Lane) &&
           hasLane(C->getAggregateElement(Lane), IsBad);
  });
}

static bool isUndefined(const Instruction &I) {
  auto AtLeast = [](const Value *V, uint64_t Limit) {
    return hasLane(V, [&](const APInt &N) { return N.uge(Limit); });
  };
  const auto *Predicated = dyn_cast<VPIntrinsic>(&I);
  const unsigned Opcode = Predicated
                              ? Predicated->getFunctionalOpcode().value_or(0)
                              : I.getOpcode();
  if (Instruction::isIntDivRem(Opcode) &&
      hasLane(I.getOperand(1), [](const APInt &N) { return N.isZero(); }))
    return true;
  if (I.isShift())
    return AtLeast(I.getOperand(1), bitsOf(I.getType()));
  if (isa<ExtractElementInst, InsertElementInst>(I))
    return !I.getOperand(0)->getType()->isScalableTy() &&
           AtLeast(I.getOperand(I.getNumOperands() - 1),
                   lanesOf(I.getOperand(0)->getType()));
  if (Predicated && Predicated->getVectorLengthParam() &&
      AtLeast(Predicated->getVectorLengthParam(),
              Predicated->getStaticVectorLength().getKnownMinValue() + 1))
    return true;
  if (compat::isBranch(&I))
    return isa<UndefValue>(I.getOperand(0));
  const Value *Stored = isa<StoreInst>(I) ? I.getOperand(0) : nullptr;
  return I.mayReadOrWriteMemory() &&
         any_of(I.operand_values(), [&](const Value *V) {
           return V != Stored && V->getType()->isPtrOrPtrVectorTy() &&
                  isa<UndefValue, ConstantPointerNull, ConstantAggregateZero>(
                      V);
         });
}

unsigned countUndefinedBehavior(const Module &M) {
  unsigned Count = 0;
  for (const Function &F : M) {
    if (F.isDeclaration())
      continue;
    Count += count_if(instructions(F), isUndefined);
    Count += none_of(depth_first(&F), [](const BasicBlock *Block) {
      return isa<ReturnInst>(Block->getTerminator());
    });
  }
  return Count;
}

} // namespace lanefuzz
