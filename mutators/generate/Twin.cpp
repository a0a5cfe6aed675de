#include "mutators/generate/Twin.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace lanefuzz {

/// Null unless \p I takes a part of a vector or of memory.
static Value *otherPart(Builder &B, Instruction &I) {
  using namespace PatternMatch;
  Value *Whole = nullptr;
  uint64_t Lane = 0;
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return B.CreateAlignedLoad(
        I.getType(),
        B.CreateConstGEP1_64(I.getType(), Load->getPointerOperand(), 1),
        Load->getAlign());
  if (match(&I, m_ExtractElt(m_Value(Whole), m_ConstantInt(Lane))))
    return B.CreateExtractElement(Whole,
                                  (Lane + 1) % lanesOf(Whole->getType()));
  if (match(&I, m_Intrinsic<Intrinsic::vector_extract>(m_Value(Whole),
                                                       m_ConstantInt(Lane))))
    return B.subvector(Whole, Lane ^ lanesOf(I.getType()),
                       lanesOf(I.getType()));
  auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I);
  if (!Shuffle || I.getType()->isScalableTy())
    return nullptr;
  SmallVector<int> Mask(Shuffle->getShuffleMask());
  const int Lanes = static_cast<int>(lanesOf(I.getOperand(0)->getType())),
            Range = isa<PoisonValue>(I.getOperand(1)) ? Lanes : 2 * Lanes;
  int Start = 0;
  const int Step = Shuffle->isExtractSubvectorMask(Start)
                       ? static_cast<int>(Mask.size())
                       : 1;
  for (int &Each : Mask)
    Each = Each < 0 ? Each : (Each + Step) % Range;
  return B.CreateShuffleVector(I.getOperand(0), I.getOperand(1), Mask);
}

/// The operation that often goes with \p I, on the same operands. May be null.
static Value *counterpart(Builder &B, Instruction &I) {
  using enum Instruction::BinaryOps;
  if (auto *Bound = dyn_cast<MinMaxIntrinsic>(&I))
    return B.CreateBinaryIntrinsic(
        getInverseMinMaxIntrinsic(Bound->getIntrinsicID()), Bound->getLHS(),
        Bound->getRHS());
  for (const auto &[One, Other] : {std::pair(Add, Sub),
                                   {FAdd, FSub},
                                   {And, Xor},
                                   {SDiv, SRem},
                                   {UDiv, URem}})
    if (I.getOpcode() == One || I.getOpcode() == Other)
      return B.CreateBinOp(I.getOpcode() == One ? Other : One, I.getOperand(0),
                           I.getOperand(1));
  return nullptr;
}

Value *writeTwin(Builder &B, Value *V) {
  using namespace PatternMatch;
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return isa<Argument>(V) && B.Rng.percent(70)
               ? B.Editor.addArgument(V->getType())
               : V;
  if (Value *Part = B.Rng.percent(75) ? otherPart(B, *I) : nullptr)
    return Part;
  if (Value *Other = B.Rng.percent(20) ? counterpart(B, *I) : nullptr)
    return Other;
  SmallDenseMap<Value *, Value *> Twins;
  for (Value *Operand : I->operand_values())
    if (!Twins.contains(Operand))
      Twins[Operand] = writeTwin(B, Operand);
  Value *First = Twins[I->getOperand(0)];
  const APInt *Amount = nullptr;
  if (B.Rng.percent(30)) {
    if (isa<SExtInst, ZExtInst>(I))
      return B.CreateIntCast(First, I->getType(), isa<ZExtInst>(I));
    if (match(I, m_Shift(m_Value(), m_APInt(Amount))) && !Amount->isZero())
      return B.CreateBinOp(I->getOpcode() == Instruction::Shl
                               ? Instruction::LShr
                               : Instruction::Shl,
                           First,
                           B.number(I->getType(), bitsOf(I->getType()) -
                                                      Amount->getZExtValue()));
  }
  Instruction *Copy = I->clone();
  for (Use &Edge : Copy->operands())
    Edge.set(Twins[Edge]);
  return B.Insert(Copy);
}

} // namespace lanefuzz
