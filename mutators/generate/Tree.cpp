#include "mutators/generate/Tree.h"

#include "mutators/Conditions.h"
#include "mutators/Constants.h"
#include "mutators/generate/Twin.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

namespace {
/// Writes a value of one type. Each way of growing gives null if it does not
/// suit that.
struct Grower {
  Value *grow() const;

  Value *below(Type *Other) const {
    return Grower{B, Other, Rng.percent(25) ? Rng.below(Depth) : Depth - 1}
        .grow();
  }

  bool fits(Type *Other) const {
    if (!Other || !hasMachineWidth(Other))
      return false;
    if (!Other->isVectorTy())
      return true;
    const ScalableVectors &Unit = B.Target.backend().Scalable;
    return lanesOf(Other) >= (Other->isScalableTy() ? Unit.FewestLanes : 2) &&
           lanesOf(Other) * bitsOf(Other) <= 512 && B.Target.supports(Other);
  }

  Type *resized(unsigned Bits) const {
    if (Ty->isIntOrIntVectorTy())
      return Ty->getWithNewBitWidth(Bits);
    return Ty->getWithNewType(Bits == 32 ? B.getFloatTy() : B.getDoubleTy());
  }

  /// A value that the program has already, perhaps the address of a load.
  Value *earlier() const {
    SmallVector<Value *> Fitting;
    for (Instruction &I : instructions(B.Editor.function()))
      for (Value *Each : concat<Value *const>(ArrayRef<Value *>(&I),
                                              to_vector(I.operand_values())))
        if (!isa<Constant>(Each) &&
            (Each->getType() == Ty ||
             (Each->getType()->isPointerTy() && Ty->isIntegerTy(64))))
          Fitting.push_back(Each);
    return Fitting.empty() ? nullptr : B.convert(Rng.pick(Fitting), Ty);
  }

  Value *leaf() const {
    if (Value *Old = Rng.percent(15) ? earlier() : nullptr)
      return Old;
    if (Rng.percent(75))
      return B.Editor.addArgument(Ty);
    Value *Address = B.Editor.addArgument(B.getPtrTy());
    if (Rng.percent(45))
      Address = B.CreateConstGEP1_64(Ty, Address, Rng.between(1, 3));
    return B.CreateAlignedLoad(Ty, Address, Align(bitsOf(Ty) / 8));
  }

  /// Half of them are what instructions take as immediates, or what is left of
  /// an extension.
  Value *constant() const {
    if (Ty->isFPOrFPVectorTy() || Rng.percent(50))
      return interestingConstant(Ty, Rng);
    return B.number(Ty, Rng.percent(75)
                            ? Rng.between(1, 15) * Rng.pick<int64_t>({1, 1, -1})
                            : (int64_t{1} << (8 << Rng.below(3))) - 1);
  }

  /// The other operand of an operation on \p First.
  Value *partnerOf(Value *First) const {
    const unsigned Way = Rng.below(100);
    if (Way < 32)
      return constant();
    if (Way < 62)
      return writeTwin(B, First);
    Value *Old = Way < 76 ? earlier() : nullptr;
    return Old ? Old : Grower{B, Ty, Rng.below(Depth)}.grow();
  }

  std::pair<Value *, Value *> operands() const {
    Value *First = below(Ty), *Second = partnerOf(First);
    return Rng.percent(20) ? std::pair(Second, First)
                           : std::pair(First, Second);
  }

  Value *arithmetic() const {
    using enum Instruction::BinaryOps;
    const auto [Left, Right] = operands();
    const bool IsInteger = Ty->isIntOrIntVectorTy();
    auto *Made = cast<Instruction>(B.CreateBinOp(
        IsInteger ? Rng.pick({Add, Add, Add, Sub, Sub, Mul, Mul, And, And, Or,
                              Or, Xor})
                  : Rng.pick({FAdd, FAdd, FSub, FMul, FMul, FDiv}),
        Left, Right));
    if (isa<OverflowingBinaryOperator>(Made) && Rng.percent(12))
      Rng.percent(50) ? Made->setHasNoSignedWrap()
                      : Made->setHasNoUnsignedWrap();
    if (!IsInteger && Rng.percent(35))
      Rng.percent(50) ? Made->setFast(true) : Made->setHasAllowReassoc(true);
    return Made;
  }

  Value *shift() const {
    using enum Instruction::BinaryOps;
    Value *Shifted = below(Ty);
    return B.CreateBinOp(
        Rng.pick({Shl, LShr, AShr}), Shifted,
        Rng.percent(85) ? interestingShift(Ty, Rng)
                        : B.CreateAnd(leaf(), B.number(Ty, bitsOf(Ty) - 1)));
  }

  Value *funnelShift() const {
    const auto [High, Low] = operands();
    return B.intrinsic(
        Ty, Rng.percent(50) ? Intrinsic::fshl : Intrinsic::fshr,
        {High, Low,
         B.number(Ty, Rng.pick({0U, 1U, 8U, Rng.below(bitsOf(Ty))}))});
  }

  Value *divide() const {
    using enum Instruction::BinaryOps;
    Value *Dividend = below(Ty);
    return B.CreateBinOp(Rng.pick({SDiv, UDiv, SRem, URem}), Dividend,
                         interestingDivisor(Ty, Rng));
  }

  Value *binaryCall() const {
    using namespace Intrinsic;
    const auto [Left, Right] = operands();
    return B.intrinsic(Ty,
                       Ty->isFPOrFPVectorTy()
                           ? Rng.pick({Intrinsic::minnum, Intrinsic::maxnum,
                                       Intrinsic::maximum, Intrinsic::copysign})
                       : Rng.percent(75)
                           ? Rng.pick({smin, smax, umin, umax})
                           : Rng.pick({sadd_sat, uadd_sat, ssub_sat, usub_sat}),
                       {Left, Right});
  }

  Value *unary() const {
    using namespace Intrinsic;
    Value *Inner = below(Ty);
    if (Ty->isFPOrFPVectorTy())
      return Rng.percent(50)
                 ? B.CreateFNeg(Inner)
                 : B.intrinsic(Ty,
                               Rng.pick({Intrinsic::fabs, Intrinsic::fabs,
                                         Intrinsic::floor, Intrinsic::trunc}),
                               Inner);
    if (Rng.percent(45))
      return Rng.percent(50) ? B.CreateNot(Inner) : B.CreateNeg(Inner);
    return Rng.percent(70)
               ? B.intrinsic(
                     Ty, Rng.pick({Intrinsic::abs, Intrinsic::abs, ctlz, cttz}),
                     {Inner, B.getFalse()})
               : B.intrinsic(Ty,
                             bitsOf(Ty) > 8 && Rng.percent(50)
                                 ? Intrinsic::bswap
                                 : ctpop,
                             Inner);
  }

  Value *fromWidth(unsigned Bits) const {
    Type *From = resized(Bits);
    if (!fits(From) || bitsOf(From) != Bits)
      return nullptr;
    Value *Inner = below(From);
    return Ty->isFPOrFPVectorTy() ? B.CreateFPCast(Inner, Ty)
                                  : B.CreateIntCast(Inner, Ty, Rng.percent(50));
  }
  Value *widen() const {
    return fromWidth(bitsOf(Ty) >> Rng.pick({1, 1, 1, 2, 3}));
  }
  Value *narrow() const { return fromWidth(bitsOf(Ty) << Rng.pick({1, 1, 2})); }

  /// C's promotions leave such pairs, which combines take for one.
  Value *castTwice() const {
    Type *Middle = resized(bitsOf(Ty) >> Rng.pick({1, 1, 2}));
    if (!fits(Middle))
      return nullptr;
    const Grower First = {B, Middle, Depth};
    Value *Inner = Rng.percent(65) ? First.widen() : First.narrow();
    return Inner ? B.CreateIntCast(Inner, Ty, Rng.percent(50)) : nullptr;
  }

  Value *convert() const {
    Type *From = Ty->getWithNewType(
        Ty->isFPOrFPVectorTy() ? B.getIntNTy(8 << Rng.pick({0, 1, 2, 2, 3}))
        : Rng.percent(60)      ? B.getFloatTy()
                               : B.getDoubleTy());
    if (!fits(From))
      return nullptr;
    Value *Inner = below(From);
    const bool IsSigned = Rng.percent(50);
    if (From->isFPOrFPVectorTy() && Rng.percent(35))
      return B.intrinsic(
          Ty, IsSigned ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, Inner);
    return B.CreateCast(CastInst::getCastOpcode(Inner, IsSigned, Ty, IsSigned),
                        Inner, Ty);
  }

  CmpInst *compare() const {
    Type *Other = resized(8 << Rng.below(4));
    const auto [Left, Right] =
        Grower{B, fits(Other) && Rng.percent(25) ? Other : Ty, Depth}
            .operands();
    auto *Made = cast<CmpInst>(
        B.CreateCmp(randomPredicate(Left->getType(), Rng), Left, Right));
    if (Made->isFPPredicate() && Rng.percent(40))
      Rng.percent(60) ? Made->setHasNoNaNs(true)
                      : Made->setHasNoSignedZeros(true);
    return Made;
  }

  Value *condition() const {
    using enum Instruction::BinaryOps;
    Value *Test = compare();
    return Rng.percent(20) ? B.CreateBinOp(Rng.pick({And, Or, Xor}), Test,
                                           writeTwin(B, Test))
                           : Test;
  }

  Value *select() const {
    Value *Test = condition();
    auto Arm = [&](unsigned Side) {
      Value *Compared = cast<User>(Test)->getOperand(Side);
      return Compared->getType() == Ty && Rng.percent(45) ? Compared
             : Rng.percent(40) ? constant()
                               : Grower{B, Ty, Rng.below(Depth)}.grow();
    };
    const unsigned Side = Rng.below(2);
    Value *Chosen = Arm(Side);
    return B.CreateSelect(Test, Chosen, Arm(1 - Side));
  }

  Value *fromCondition() const {
    Value *Test = condition();
    return B.CreateIntCast(Test, Ty, Rng.percent(60));
  }

  /// A vector of \p Element with \p Bits in all, or null.
  VectorType *vectorOf(Type *Element, unsigned Bits) const {
    auto *Made = VectorType::get(Element, std::max(Bits / bitsOf(Element), 1U),
                                 Ty->isScalableTy());
    return fits(Made) ? Made : nullptr;
  }

  Value *bitcast() const {
    Type *From = vectorOf(B.getIntNTy(8 << Rng.below(4)),
                          Ty->getPrimitiveSizeInBits().getKnownMinValue());
    return From && From != Ty && CastInst::isBitCastable(From, Ty)
               ? B.CreateBitCast(below(From), Ty)
               : nullptr;
  }

  Value *fromLanes() const {
    using namespace Intrinsic;
    VectorType *From = vectorOf(Ty, Rng.pick({64, 128, 128, 256}));
    if (!From)
      return nullptr;
    Value *Inner = below(From);
    if (Ty->isFloatingPointTy() || Rng.percent(50))
      return B.CreateExtractElement(
          Inner, Rng.percent(40) ? 0 : Rng.below(lanesOf(From)));
    return B.intrinsic(
        Ty,
        Rng.percent(55)
            ? vector_reduce_add
            : Rng.pick({vector_reduce_or, vector_reduce_and, vector_reduce_xor,
                        vector_reduce_smax, vector_reduce_umax,
                        vector_reduce_smin, vector_reduce_umin}),
        Inner);
  }

  VectorType *vector() const { return cast<VectorType>(Ty); }

  Value *fromScalar() const {
    Value *Scalar = below(Ty->getScalarType());
    return Rng.percent(50) ? B.splatOf(Scalar, vector())
                           : B.CreateInsertElement(partnerOf(leaf()), Scalar,
                                                   Rng.below(lanesOf(Ty)));
  }

  Value *half() const {
    Type *From = withLanes(vector(), 2 * lanesOf(Ty));
    if (!fits(From))
      return nullptr;
    Value *Whole = below(From);
    return B.subvector(Whole, Rng.below(2) * lanesOf(Ty), lanesOf(Ty));
  }

  Value *shuffle() const {
    const unsigned Lanes = lanesOf(Ty), Way = Rng.below(100);
    Type *From =
        withLanes(vector(), Way < 45   ? Lanes
                            : Way < 70 ? std::max(Lanes / 2, 1U)
                            : Way < 88 ? 2 * Lanes
                                       : Rng.between(2, 2 * Lanes + 4));
    if (Ty->isScalableTy() || !fits(From))
      return nullptr;
    const auto [Left, Right] = Grower{B, From, Depth}.operands();
    if (2 * lanesOf(From) == Lanes && Rng.percent(65))
      return concatenateVectors(B, {Left, Right});
    return B.CreateShuffleVector(Left, Right,
                                 patternedMask(lanesOf(From), Lanes, Rng));
  }

  Builder &B;
  Type *Ty;
  /// How many more operations may lie between the value and a leaf.
  unsigned Depth;
  Random &Rng = B.Rng;
};
} // namespace

Value *Grower::grow() const {
  enum Sort : uint8_t { Any, Scalars, Vectors };
  static constexpr struct {
    double Weight;
    Value *(Grower::*Grow)() const;
    Domain Elements = Domain::Any;
    Sort Gives = Any;
  } Ways[] = {{26, &Grower::arithmetic},
              {9, &Grower::shift, Domain::Integer},
              {1, &Grower::divide, Domain::Integer},
              {5, &Grower::binaryCall},
              {4, &Grower::unary},
              {0.7, &Grower::funnelShift, Domain::Integer},
              {18, &Grower::widen},
              {7, &Grower::castTwice, Domain::Integer},
              {9, &Grower::narrow},
              {3, &Grower::convert},
              {6, &Grower::select},
              {3, &Grower::fromCondition, Domain::Integer},
              {3, &Grower::bitcast},
              {18, &Grower::fromLanes, Domain::Any, Scalars},
              {4, &Grower::fromScalar, Domain::Any, Vectors},
              {7, &Grower::half, Domain::Any, Vectors},
              {11, &Grower::shuffle, Domain::Any, Vectors}};
  while (Depth > 0)
    if (const auto &Way = Rng.pickWeighted(Ways);
        isIn(Way.Elements, Ty) &&
        Way.Gives != (Ty->isVectorTy() ? Scalars : Vectors))
      if (Value *Made = (this->*Way.Grow)())
        return Made;
  return leaf();
}

bool writeTree(MutationContext &C) {
  return C.edit([&](const Workbench &Bench) {
    Builder B(Bench, C.F.front().front());
    Type *Ty = C.Rng.percent(88)
                   ? B.getIntNTy(8 << C.Rng.pick({0, 1, 1, 2, 2, 2, 3, 3}))
               : C.Rng.percent(60) ? B.getFloatTy()
                                   : B.getDoubleTy();
    if (C.Rng.percent(65))
      Ty = VectorType::get(
          Ty,
          std::max(2U, C.Rng.pick({64U, 128U, 128U, 128U, 256U}) / bitsOf(Ty)),
          B.Target.hasScalableVectors() &&
              C.Rng.percent(B.Target.backend().Scalable.Percent));
    const Grower Root = {B, Ty, C.Rng.pick({2U, 3U, 3U, 3U, 4U, 4U})};
    if (!Root.fits(Ty))
      return false;
    Bench.Editor.setResult(Root.grow());
    dropDeadCode(C.F);
    return true;
  });
}

} // namespace lanefuzz
