#include "execution/reference/Frozen.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

static bool onlyMovesLanes(const Step &S) {
  if (isa<SelectInst>(S.I))
    return allKnown(S.In[0]);
  if (isa<ExtractElementInst, InsertElementInst>(S.I))
    return S.In.back()[0].Known && S.In.back()[0].Bits.ult(S.In[0].size());
  return isa<ShuffleVectorInst, ExtractValueInst, InsertValueInst>(S.I) ||
         (isa<CallInst>(S.I) && !isa<IntrinsicInst>(S.I) &&
          !cast<CallInst>(S.I).isInlineAsm());
}

static bool hidesFrozen(const Instruction &I, const Lane &Left,
                        const Lane &Right) {
  if (Left.Frozen && Left.Frozen == Right.Frozen)
    return isa<ICmpInst>(I)
               ? !I.hasPoisonGeneratingFlags()
               : is_contained<unsigned>({Instruction::Sub, Instruction::Xor},
                                        I.getOpcode());
  const Lane &Known = Left.Frozen ? Right : Left;
  if (!Known.Known || !(Left.Frozen || Right.Frozen) ||
      I.hasPoisonGeneratingFlags())
    return false;
  return I.getOpcode() == Instruction::Or
             ? Known.Bits.isAllOnes()
             : is_contained<unsigned>({Instruction::And, Instruction::Mul},
                                      I.getOpcode()) &&
                   Known.Bits.isZero();
}

void followFrozenLanes(const Step &S, const LaneSemantics *Row, Lanes &Result,
                       uint16_t &Count) {
  if (isa<FreezeInst>(S.I)) {
    // A float may lose its signaling bit on its way.
    for (const auto &[Each, Operand] : zip(Result, S.In[0]))
      if (S.type()->isIntOrIntVectorTy() && !Each.Known && !Each.Of.Result &&
          Count < UINT16_MAX)
        Each.Frozen = Operand.Frozen ? Operand.Frozen : ++Count;
    return;
  }
  if (Count == 0 || onlyMovesLanes(S))
    return;
  for (const auto &[Index, Each] : enumerate(Result)) {
    Each.Frozen = 0;
    if (Row && isa<BinaryOperator, ICmpInst>(S.I) &&
        hidesFrozen(S.I, S.In[0][Index], S.In[1][Index]))
      if (const LaneResult Bits =
              Row->Run({S, {S.In[0][Index].Bits, S.In[1][Index].Bits}}))
        Each = {*Bits};
  }
}

} // namespace lanefuzz
