// Other ways to write the same operation. Most combines undo one of these, so a
// near miss of a respelling tries such a combine's conditions.

#include "mutators/mutate/Mutations.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace lanefuzz {

using enum Instruction::BinaryOps;

static Type *integersLike(Type *Ty) {
  return Ty->getWithNewType(Type::getIntNTy(Ty->getContext(), bitsOf(Ty)));
}

/// As C does it for a narrow type.
static Value *atTwiceTheWidth(Builder &B, Instruction &I) {
  Type *Narrow = I.getOperand(0)->getType();
  if (!isa<BinaryOperator, ICmpInst, MinMaxIntrinsic>(I) ||
      !Narrow->isIntOrIntVectorTy() || bitsOf(Narrow) > 32)
    return nullptr;
  const auto *Compare = dyn_cast<ICmpInst>(&I);
  const auto *Bound = dyn_cast<MinMaxIntrinsic>(&I);
  const bool IsSigned =
      Compare ? Compare->isSigned()
      : Bound ? Bound->isSigned()
              : is_contained<unsigned>({AShr, SDiv, SRem}, I.getOpcode()) ||
                    (!I.isShift() && !I.isIntDivRem() && B.Rng.percent(50));
  Type *Wide = Narrow->getWithNewBitWidth(
      std::max(8U, std::min(64U, bitsOf(Narrow) * B.Rng.pick({2, 2, 4}))));
  IRBuilder<> Folding(&I);
  Value *X = Folding.CreateIntCast(I.getOperand(0), Wide, IsSigned),
        *Y = Folding.CreateIntCast(I.getOperand(1), Wide, IsSigned);
  if (Compare)
    return B.CreateICmp(Compare->getPredicate(), X, Y);
  return B.CreateTrunc(
      Bound ? B.CreateBinaryIntrinsic(Bound->getIntrinsicID(), X, Y)
            : B.CreateNAryOp(I.getOpcode(), {X, Y}),
      Narrow);
}

static Value *byAlgebra(Builder &B, Instruction &I) {
  if (!isa<BinaryOperator>(I) || !I.getType()->isIntOrIntVectorTy())
    return nullptr;
  Type *Ty = I.getType();
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  const bool OtherWay = B.Rng.percent(50);
  const APInt *Number = nullptr;
  match(Y, m_APInt(Number));
  auto Then = [&](Instruction::BinaryOps Opcode, Value *Left,
                  Instruction::BinaryOps Inner) {
    return B.CreateBinOp(Opcode, Left, B.CreateBinOp(Inner, X, Y));
  };
  switch (I.getOpcode()) {
  case Add:
    return OtherWay ? B.CreateSub(X, B.CreateNeg(Y))
                    : Then(Add, B.CreateOr(X, Y), And);
  case Sub:
    return OtherWay ? B.CreateAdd(X, B.CreateNeg(Y))
                    : B.CreateNot(B.CreateAdd(B.CreateNot(X), Y));
  case Xor:
    return Then(OtherWay ? Sub : Xor, B.CreateOr(X, Y), And);
  case Or:
    return Then(OtherWay ? Add : Xor, B.CreateXor(X, Y), And);
  case And:
    if (Number && Number->isMask()) {
      Value *Amount = B.number(Ty, Number->countl_zero());
      return B.CreateLShr(B.CreateShl(X, Amount), Amount);
    }
    return B.CreateXor(X, B.CreateAnd(X, B.CreateNot(Y)));
  case Shl:
    return B.CreateMul(X, IRBuilder<>(&I).CreateShl(B.number(Ty, 1), Y));
  case LShr:
    return B.CreateUDiv(X, IRBuilder<>(&I).CreateShl(B.number(Ty, 1), Y));
  case URem:
  case SRem:
    return B.CreateSub(
        X, B.CreateMul(B.CreateBinOp(I.getOpcode() == URem ? UDiv : SDiv, X, Y),
                       Y));
  default:
    return nullptr;
  }
}

static Value *castByBits(Builder &B, Instruction &I) {
  if (!isa<ZExtInst, SExtInst, TruncInst>(I))
    return nullptr;
  Value *X = I.getOperand(0);
  Type *Ty = I.getType();
  const unsigned From = bitsOf(X->getType()), To = bitsOf(Ty);
  if (From == 1)
    return B.CreateSelect(X, B.number(Ty, isa<SExtInst>(I) ? UINT64_MAX : 1),
                          B.number(Ty, 0));
  const unsigned Ratio = std::max(From, To) / std::min(From, To);
  const bool MovesLanes = isa<FixedVectorType>(Ty) && !isa<SExtInst>(I) &&
                          Ratio * std::min(From, To) == std::max(From, To) &&
                          To > 1 && B.module().getDataLayout().isLittleEndian();
  if (isa<TruncInst>(I))
    return MovesLanes ? B.CreateShuffleVector(
                            B.CreateBitCast(X, withLanes(cast<VectorType>(Ty),
                                                         Ratio * lanesOf(Ty))),
                            createStrideMask(0, Ratio, lanesOf(Ty)))
                      : nullptr;
  if (MovesLanes && B.Rng.percent(50)) {
    SmallVector<int> Mask(size_t{Ratio} * lanesOf(Ty),
                          static_cast<int>(lanesOf(Ty)));
    for (const size_t Lane : seq(lanesOf(Ty)))
      Mask[Lane * Ratio] = static_cast<int>(Lane);
    return B.CreateBitCast(
        B.CreateShuffleVector(X, B.number(X->getType(), 0), Mask), Ty);
  }
  if (isa<ZExtInst>(I))
    return B.CreateAnd(B.CreateSExt(X, Ty), APInt::getLowBitsSet(To, From));
  return B.CreateAShr(B.CreateShl(B.CreateZExt(X, Ty), To - From), To - From);
}

static Value *choiceByBits(Builder &B, Instruction &I) {
  if (auto *Compare = dyn_cast<CmpInst>(&I))
    return B.CreateNot(B.CreateCmp(Compare->getInversePredicate(),
                                   I.getOperand(0), I.getOperand(1)));
  Type *Ty = I.getType();
  if (!isa<SelectInst>(I) || !Ty->isIntOrIntVectorTy() ||
      I.getOperand(0)->getType()->isVectorTy() != Ty->isVectorTy())
    return nullptr;
  Value *Mask = B.CreateSExt(I.getOperand(0), Ty), *X = I.getOperand(1),
        *Y = I.getOperand(2);
  if (B.Rng.percent(40))
    return B.CreateXor(B.CreateAnd(B.CreateXor(X, Y), Mask), Y);
  Value *Chosen = B.CreateAnd(X, Mask);
  return B.CreateOr(Chosen, B.CreateAnd(Y, B.CreateNot(Mask)));
}

static Value *withoutIntrinsic(Builder &B, Instruction &I) {
  Type *Ty = I.getType();
  Value *X = nullptr, *Y = nullptr;
  const APInt *Amount = nullptr;
  if (const auto *Bound = dyn_cast<MinMaxIntrinsic>(&I))
    return B.CreateSelect(
        B.CreateICmp(Bound->getPredicate(), Bound->getLHS(), Bound->getRHS()),
        Bound->getLHS(), Bound->getRHS());
  if (match(&I, m_Intrinsic<Intrinsic::abs>(m_Value(X)))) {
    if (B.Rng.percent(50)) {
      Value *Negated = B.CreateNeg(X);
      return B.CreateSelect(B.CreateIsNeg(X), Negated, X);
    }
    Value *Sign = B.CreateAShr(X, bitsOf(Ty) - 1);
    return B.CreateXor(B.CreateAdd(X, Sign), Sign);
  }
  if (match(&I, m_Intrinsic<Intrinsic::usub_sat>(m_Value(X), m_Value(Y))))
    return B.CreateSub(B.CreateBinaryIntrinsic(Intrinsic::umax, X, Y), Y);
  if (match(&I, m_Intrinsic<Intrinsic::uadd_sat>(m_Value(X), m_Value(Y)))) {
    Value *Sum = B.CreateAdd(X, Y);
    return B.CreateSelect(B.CreateICmpULT(Sum, X),
                          Constant::getAllOnesValue(Ty), Sum);
  }
  if (match(&I, m_FShl(m_Value(X), m_Value(Y), m_APInt(Amount))) &&
      !Amount->isZero() && Amount->ult(bitsOf(Ty))) {
    Value *High = B.CreateShl(X, *Amount);
    return B.CreateOr(High, B.CreateLShr(Y, bitsOf(Ty) - *Amount));
  }
  const APInt Sign = APInt::getSignMask(std::max(bitsOf(Ty), 1U));
  if (match(&I, m_FAbs(m_Value(X))))
    return B.CreateBitCast(
        B.CreateAnd(B.CreateBitCast(X, integersLike(Ty)), ~Sign), Ty);
  return I.getOpcode() == Instruction::FNeg
             ? B.CreateBitCast(B.CreateXor(B.CreateBitCast(I.getOperand(0),
                                                           integersLike(Ty)),
                                           Sign),
                               Ty)
             : nullptr;
}

/// By way of more lanes, of narrower ones, or of another order.
static Value *shuffleInSteps(Builder &B, Instruction &I) {
  auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I);
  if (!Shuffle || I.getType()->isScalableTy())
    return nullptr;
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  auto *Source = cast<VectorType>(X->getType());
  const ArrayRef<int> Mask = Shuffle->getShuffleMask();
  SmallVector<int> First;
  if (bitsOf(Source) >= 16 && isPowerOf2_32(bitsOf(Source)) &&
      !Source->isPtrOrPtrVectorTy() && B.Rng.percent(30)) {
    Type *Halves = withLanes(withIntegers(Source, bitsOf(Source) / 2),
                             2 * lanesOf(Source));
    narrowShuffleMaskElts(2, Mask, First);
    IRBuilder<> Folding(&I);
    X = Folding.CreateBitCast(X, Halves);
    return B.CreateBitCast(
        B.CreateShuffleVector(X, Folding.CreateBitCast(Y, Halves), First),
        I.getType());
  }
  const unsigned Lanes = Mask.size(),
                 More = B.Rng.pick({Lanes, 2 * Lanes, 2 * Lanes, 4 * Lanes,
                                    Lanes + B.Rng.between(1, Lanes)}),
                 Start = B.Rng.percent(50) ? More - Lanes : B.Rng.below(More);
  First.assign(More, PoisonMaskElem);
  if (B.Rng.percent(50))
    First = patternedMask(lanesOf(Source), More, B.Rng);
  SmallVector<int> Second;
  for (const auto &[Lane, From] : enumerate(Mask))
    First[Second.emplace_back(static_cast<int>((Start + Lane) % More))] = From;
  return B.CreateShuffleVector(B.CreateShuffleVector(X, Y, First), Second);
}

/// As the first lanes of a longer vector.
static Value *withMoreLanes(Builder &B, Instruction &I) {
  auto *Ty = dyn_cast<FixedVectorType>(I.getType());
  if (!Ty || !isa<BinaryOperator, CastInst>(I) || I.isIntDivRem() ||
      isa<BitCastInst>(I))
    return nullptr;
  const unsigned Lanes = lanesOf(Ty), Start = Lanes * B.Rng.below(2);
  SmallVector<int> Twice = createSequentialMask(0, Lanes, 0);
  append_range(Twice, createSequentialMask(0, Lanes, 0));
  Instruction *Long = I.clone();
  Long->mutateType(withLanes(Ty, 2 * Lanes));
  for (Use &Operand : Long->operands())
    Operand.set(IRBuilder<>(&I).CreateShuffleVector(Operand, Twice));
  return B.subvector(B.Insert(Long), Start, Lanes);
}

bool writeOtherwise(MutationContext &C) {
  using Way = Value *(*)(Builder &, Instruction &);
  SmallVector<Way> Ways = {atTwiceTheWidth, byAlgebra,        castByBits,
                           choiceByBits,    withoutIntrinsic, shuffleInSteps,
                           withMoreLanes};
  C.Rng.shuffle(Ways);
  const auto Chosen = pickAlike(C, [](Instruction &I) {
    return isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
               ShuffleVectorInst, IntrinsicInst>(I) &&
           !I.use_empty() && !callsTargetIntrinsic(I);
  });
  return !Chosen.empty() && C.edit([&](const Workbench &Bench) {
    return any_of(Ways, [&, Seed = C.Rng.bits()](Way Spell) {
      for (Instruction *Old : Chosen) {
        // Those that are alike stay so.
        Random Same(Seed);
        Builder B({Bench.Editor, Bench.Config, Bench.Target, Same,
                   Bench.Intrinsics, Bench.Favoured},
                  *Old);
        Value *New = Spell(B, *Old);
        if (!New)
          return Old != Chosen.front();
        Old->replaceAllUsesWith(New);
        Old->eraseFromParent();
      }
      return true;
    });
  });
}

} // namespace lanefuzz
