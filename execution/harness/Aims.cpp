#include "execution/harness/Aims.h"

#include "ir/FastMath.h"
#include "ir/OperationNames.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

static void addConstant(const Constant &C, Aims &Found) {
  constexpr size_t MaxKept = 64;
  constexpr unsigned MaxLanes = 16;
  if (const auto *Number = dyn_cast<ConstantInt>(&C)) {
    const APInt Wide = Number->getValue().sextOrTrunc(256);
    if (Found.Integers.size() < MaxKept && !is_contained(Found.Integers, Wide))
      Found.Integers.push_back(Wide);
  } else if (const auto *Real = dyn_cast<ConstantFP>(&C)) {
    if (Found.Floats.size() < MaxKept &&
        C.getType()->getScalarType()->isIEEELikeFPTy())
      Found.Floats.push_back(Real->getValueAPF());
  } else if (const Constant *Splat =
                 C.getType()->isVectorTy() ? C.getSplatValue() : nullptr) {
    addConstant(*Splat, Found);
  } else if (isa<ConstantVector, ConstantDataVector>(C)) {
    for (unsigned Lane = 0; Lane < MaxLanes && C.getAggregateElement(Lane);
         ++Lane)
      addConstant(*C.getAggregateElement(Lane), Found);
  }
}

/// Follows the integer \p V back to where its base comes from.
static void traceAddress(const Value *V, Aims &Found, unsigned Depth = 0) {
  const auto *I = dyn_cast<Instruction>(V);
  if (const auto *Parameter = dyn_cast<Argument>(V))
    Found.Addresses.insert(Parameter);
  else if (isa<LoadInst>(V))
    Found.LoadsAddresses = true;
  else if (I && Depth < 6 && isa<PHINode, SelectInst>(I))
    for (const Value *Each :
         drop_begin(I->operand_values(), isa<SelectInst>(I)))
      traceAddress(Each, Found, Depth + 1);
  else if (I && Depth < 6 &&
           is_contained<unsigned>({Instruction::Add, Instruction::Sub,
                                   Instruction::Or, Instruction::And,
                                   Instruction::ZExt, Instruction::SExt},
                                  I->getOpcode()))
    traceAddress(I->getOperand(I->getOpcode() == Instruction::Add &&
                               isa<ShlOperator, MulOperator>(I->getOperand(0))),
                 Found, Depth + 1);
}

Aims::Aims(const Module &M) {
  TakesPointers = any_of(M.begin()->args(), [](const Argument &Each) {
    return Each.getType()->isPtrOrPtrVectorTy();
  });
  for (const Function &F : M)
    for (const Instruction &I : instructions(F)) {
      for (const Value *Operand : I.operand_values())
        if (const auto *C = dyn_cast<Constant>(Operand);
            C && !isa<ExtractElementInst, GetElementPtrInst>(I))
          addConstant(*C, *this);
      if (isa<IntToPtrInst>(I))
        traceAddress(I.getOperand(0), *this);
      const StringRef Name = fullNameOf(I);
      const bool OnFloats =
          I.getNumOperands() && I.getOperand(0)->getType()->isFPOrFPVectorTy();
      const bool Compares = isa<SwitchInst>(I) || Name.contains("cmp") ||
                            Name.contains("min") || Name.contains("max") ||
                            Name.contains("copysign") || Name.ends_with(".sat");
      (OnFloats ? ComparesFloats : ComparesIntegers) |= Compares;
      Converts |= Name.contains("itofp") || Name.contains("fptrunc") ||
                  Name.contains("fpto");
      Decides |= isa<SwitchInst, CmpInst>(I);
      ComparesFloats |=
          isa<ConstrainedFPIntrinsic>(I) || Name.ends_with("canonicalize");
      Fuses |= Name.ends_with("fma");
      Reorders |= hasFastMathFlags(I);
    }
}

} // namespace lanefuzz
