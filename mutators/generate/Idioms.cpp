// Patterns that backends match as a whole. Each is written in ordinary IR, so
// later mutations turn it into the near misses where matchers go wrong.

#include "compat/Ir.h"
#include "mutators/Constants.h"
#include "mutators/generate/Operations.h"

#include "mutators/Conditions.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

using enum Instruction::BinaryOps;

namespace {
/// Extends values of one type to a wider one, mostly with the same signedness.
struct Widener {
  Widener(Builder &B, VectorType *Narrow, unsigned Factor = 2)
      : B(B), Narrow(Narrow),
        Wide(withIntegers(Narrow, std::min(bitsOf(Narrow) * Factor, 256U))),
        Signed(B.Rng.percent(50)) {}

  Value *extend(Value *V) {
    return B.CreateIntCast(V, Wide, Signed != B.Rng.percent(8));
  }

  /// Long instructions have forms for a high half and for a duplicated lane.
  Value *operand() {
    const unsigned Draw = B.Rng.below(100), Lanes = lanesOf(Narrow);
    if (Draw < 12)
      return extend(B.subvector(B.variable(withLanes(Narrow, 2 * Lanes)),
                                Lanes * B.Rng.pick({0, 1, 1}), Lanes));
    if (Draw < 24)
      return extend(B.splat(Narrow));
    return Draw < 32 ? interestingConstant(Wide, B.Rng)
                     : extend(B.variable(Narrow));
  }

  Value *shiftAndNarrow(Value *V, unsigned Amount) {
    return B.CreateTrunc(
        B.CreateBinOp(B.Rng.pick({LShr, AShr}), V, B.number(Wide, Amount)),
        Narrow);
  }

  Builder &B;
  VectorType *Narrow;
  VectorType *Wide;
  bool Signed;
};
} // namespace

static Value *widening(Builder &B, VectorType *Ty) {
  Widener W(B, Ty, B.Rng.pick({2, 2, 2, 4}));
  Value *Result = B.CreateBinOp(B.Rng.pick({Add, Sub, Mul, Mul, Shl}),
                                W.extend(B.variable(Ty)), W.operand());
  return B.Rng.percent(40)
             ? B.CreateBinOp(B.Rng.pick({Add, Sub}), B.operand(W.Wide), Result)
             : Result;
}

static Value *narrowing(Builder &B, VectorType *Ty) {
  if (bitsOf(Ty) < 4)
    return nullptr;
  Widener W(B, withIntegers(Ty, bitsOf(Ty) / 2));
  W.Wide = Ty;
  const unsigned Amount =
      B.Rng.percent(50) ? bitsOf(Ty) / 2 : B.Rng.between(1, bitsOf(Ty) / 2);
  Value *V = B.variable(Ty);
  if (B.Rng.percent(40))
    V = B.CreateBinOp(B.Rng.pick({Add, Sub}), V, B.operand(Ty));
  if (B.Rng.percent(50))
    V = B.CreateAdd(V, B.number(Ty, uint64_t{1} << (Amount - 1) % 64));
  return W.shiftAndNarrow(V, Amount);
}

static Value *absoluteDifference(Builder &B, VectorType *Ty) {
  Widener W(B, Ty);
  if (B.Rng.percent(40)) {
    Value *Difference = B.CreateSub(W.extend(B.variable(Ty)), W.operand());
    Value *Size =
        B.intrinsic(W.Wide, Intrinsic::abs, {Difference, B.getFalse()});
    return B.Rng.percent(50) ? B.CreateTrunc(Size, Ty) : Size;
  }
  Value *X = B.operand(Ty), *Y = B.operand(Ty);
  Value *Size =
      B.Rng.percent(50)
          ? B.CreateSub(
                B.intrinsic(Ty, W.Signed ? Intrinsic::smax : Intrinsic::umax,
                            {X, Y}),
                B.intrinsic(Ty, W.Signed ? Intrinsic::smin : Intrinsic::umin,
                            {X, Y}))
          : B.CreateSelect(
                B.CreateICmp(W.Signed ? CmpInst::ICMP_SGT : CmpInst::ICMP_UGT,
                             X, Y),
                B.CreateSub(X, Y), B.CreateSub(Y, X));
  return B.Rng.percent(50) ? B.CreateZExt(Size, W.Wide) : Size;
}

static Value *average(Builder &B, VectorType *Ty) {
  if (bitsOf(Ty) > 1 && B.Rng.percent(30)) {
    Value *X = B.variable(Ty), *Y = B.operand(Ty);
    Value *Half = B.CreateBinOp(B.Rng.pick({LShr, AShr}), B.CreateXor(X, Y),
                                B.number(Ty, 1));
    return B.Rng.percent(50) ? B.CreateAdd(B.CreateAnd(X, Y), Half)
                             : B.CreateSub(B.CreateOr(X, Y), Half);
  }
  Widener W(B, Ty);
  Value *Sum = B.CreateAdd(W.extend(B.variable(Ty)), W.operand());
  return W.shiftAndNarrow(
      B.Rng.percent(50) ? B.CreateAdd(Sum, B.number(W.Wide, 1)) : Sum, 1);
}

static Value *dotProduct(Builder &B, VectorType *Ty) {
  Widener W(B, Ty, B.Rng.pick({2, 4, 4}));
  const unsigned Draw = B.Rng.below(100);
  auto Row = [&]() -> Value * {
    Value *X = W.extend(B.variable(Ty));
    // Video codecs add up absolute differences.
    if (Draw < 25)
      return B.intrinsic(W.Wide, Intrinsic::abs,
                         {B.CreateSub(X, W.operand()), B.getFalse()});
    return Draw < 75 ? B.CreateMul(X, W.operand()) : X;
  };
  Value *Terms = Row();
  for (const char *Name : {"llvm.vector.partial.reduce.add",
                           "llvm.experimental.vector.partial.reduce.add"})
    if (const Intrinsic::ID ID = compat::findIntrinsic(Name);
        ID && lanesOf(Ty) % 4 == 0 && B.Rng.percent(40)) {
      VectorType *Sums = withLanes(W.Wide, lanesOf(Ty) / B.Rng.pick({2, 4, 4}));
      return B.intrinsic(Sums, ID, {B.operand(Sums), Terms});
    }
  Value *Sum = B.CreateAddReduce(Terms);
  return B.Rng.percent(25) ? B.CreateAdd(Sum, B.CreateAddReduce(Row())) : Sum;
}

static Value *highMultiply(Builder &B, VectorType *Ty) {
  Widener W(B, Ty);
  return W.shiftAndNarrow(B.CreateMul(W.extend(B.variable(Ty)), W.operand()),
                          bitsOf(Ty) - B.Rng.pick({0, 0, 1}));
}

/// An operation on splats can be done on scalars instead.
static Value *operateOnSplat(Builder &B, VectorType *Ty) {
  const Instruction::BinaryOps Opcode =
      B.Rng.pick({SDiv, UDiv, SRem, URem, Add, Mul, And});
  return B.CreateBinOp(Opcode, B.splat(Ty),
                       B.Rng.percent(70) ? interestingDivisor(Ty, B.Rng)
                                         : B.splat(Ty));
}

static Value *saturate(Builder &B, VectorType *Ty) {
  const unsigned Bits = bitsOf(Ty), Narrow = Bits / B.Rng.pick({2, 2, 4});
  if (Narrow < 2)
    return nullptr;
  Value *V = nullptr;
  if (B.Rng.percent(25)) {
    V = B.variable(
        withElement(Ty, randomElement(B.getContext(), Domain::Float, B.Rng)));
    V = B.Rng.percent(70) ? B.CreateFPToSI(V, Ty) : B.CreateFPToUI(V, Ty);
  } else {
    V = B.variable(Ty);
  }
  const bool Selects = B.Rng.percent(30);
  auto Bound = [&](Intrinsic::ID ID, const APInt &Number) {
    Value *Limit = ConstantInt::get(Ty, Number);
    V = Selects ? B.CreateSelect(
                      B.CreateICmp(MinMaxIntrinsic::getPredicate(ID), V, Limit),
                      V, Limit)
                : B.intrinsic(Ty, ID, {V, Limit});
  };
  if (B.Rng.percent(40)) {
    Bound(Intrinsic::smax, APInt::getSignedMinValue(Narrow).sext(Bits));
    Bound(Intrinsic::smin, APInt::getSignedMaxValue(Narrow).sext(Bits));
  } else {
    if (B.Rng.percent(50))
      Bound(Intrinsic::smax, APInt::getZero(Bits));
    Bound(B.Rng.pick({Intrinsic::umin, Intrinsic::smin}),
          APInt::getLowBitsSet(Bits, Narrow));
  }
  return B.CreateTrunc(V, withIntegers(Ty, Narrow));
}

/// Minimum, maximum, clamping and predicated arithmetic.
static Value *compareAndSelect(Builder &B, VectorType *Ty) {
  Value *X = B.variable(Ty), *Y = B.operand(Ty);
  Value *Condition = B.CreateCmp(randomPredicate(Ty, B.Rng), X, Y);
  Value *Chosen = X;
  if (Ty->isIntOrIntVectorTy() && B.Rng.percent(50))
    Chosen = B.CreateBinOp(B.Rng.pick({Add, Sub, Mul, And, Xor}), X, Y);
  else if (Ty->isFPOrFPVectorTy() && B.Rng.percent(40))
    Chosen = B.CreateFAdd(X, Y);
  return B.CreateSelect(Condition, Chosen,
                        B.Rng.pick<Value *>({Y, Y, Chosen == X ? Y : X,
                                             Constant::getNullValue(Ty)}));
}

static Value *bitSelect(Builder &B, VectorType *Ty) {
  Value *X = B.variable(Ty), *Mask = B.operand(Ty);
  // This is the form that InstCombine leaves.
  if (B.Rng.percent(40)) {
    Value *Y = B.operand(Ty);
    return B.CreateXor(B.CreateAnd(B.CreateXor(X, Y), Mask), Y);
  }
  return B.CreateOr(B.CreateAnd(X, Mask),
                    B.CreateAnd(B.operand(Ty), B.CreateNot(Mask)));
}

/// Rotates, shifts with insertion, and extensions in a register.
static Value *shiftPair(Builder &B, VectorType *Ty) {
  if (bitsOf(Ty) < 2)
    return nullptr;
  const unsigned Amount =
      B.Rng.pick({bitsOf(Ty) / 2, B.Rng.between(1, bitsOf(Ty) - 1)});
  Value *X = B.variable(Ty);
  if (B.Rng.percent(20))
    X = B.CreateXor(X, B.variable(Ty));
  Value *Shifted = B.CreateShl(X, B.number(Ty, Amount));
  if (B.Rng.percent(35))
    return B.CreateBinOp(B.Rng.pick({AShr, LShr}), Shifted,
                         B.number(Ty, Amount));
  if (B.Rng.percent(35))
    return B.CreateOr(
        Shifted,
        B.CreateAnd(B.variable(Ty), APInt::getLowBitsSet(bitsOf(Ty), Amount)));
  return B.CreateOr(Shifted,
                    B.CreateLShr(B.Rng.percent(60) ? X : B.variable(Ty),
                                 B.number(Ty, bitsOf(Ty) - Amount)));
}

/// A rotate or a funnel shift by a variable amount, as C has to spell it.
static Value *variableRotate(Builder &B, VectorType *Ty) {
  const bool IsMasked = B.Rng.percent(60);
  auto Wrapped = [&](Value *Amount) {
    return IsMasked ? B.CreateAnd(Amount, B.number(Ty, bitsOf(Ty) - 1))
                    : Amount;
  };
  Value *X = B.variable(Ty);
  Value *Y = B.Rng.percent(70) ? X : B.variable(Ty);
  Value *Left = B.variable(Ty);
  Value *Right = B.CreateSub(
      B.number(Ty, IsMasked && B.Rng.percent(60) ? 0 : bitsOf(Ty)), Left);
  if (B.Rng.percent(50))
    std::swap(Left, Right);
  Value *High = B.CreateShl(X, Wrapped(Left));
  return B.CreateOr(High, B.CreateLShr(Y, Wrapped(Right)));
}

/// Any, all, or how many of the lanes of a mask.
static Value *testMask(Builder &B, VectorType *Ty) {
  Value *Mask =
      B.CreateCmp(randomPredicate(Ty, B.Rng), B.variable(Ty), B.operand(Ty));
  if (Ty->isScalableTy() || B.Rng.percent(30))
    return B.Rng.percent(50)
               ? B.CreateOrReduce(Mask)
               : B.CreateAddReduce(B.CreateZExt(Mask, withIntegers(Ty, 32)));
  Value *Bits = B.CreateBitCast(Mask, B.getIntNTy(lanesOf(Ty)));
  if (B.Rng.percent(40))
    return B.intrinsic(Bits->getType(), Intrinsic::ctpop, {Bits});
  return B.CreateICmpEQ(
      Bits, B.number(Bits->getType(), B.Rng.pick({uint64_t{0}, UINT64_MAX})));
}

/// The low bits of a vector choose among lanes that are computed from that
/// vector.
static Value *maskFromData(Builder &B, VectorType *Ty) {
  auto *Bits = VectorType::get(B.getInt1Ty(), lanesOf(Ty) * bitsOf(Ty),
                               Ty->isScalableTy());
  if (bitsOf(Ty) == 1 || lanesOf(Bits) > (Ty->isScalableTy() ? 64 : 256) ||
      !B.Target.supports(Bits))
    return nullptr;
  Value *Data = B.variable(Ty), *Other = B.operand(Ty);
  Value *Mask =
      B.CreateExtractVector(CmpInst::makeCmpResultType(Ty),
                            B.CreateBitCast(Data, Bits), B.getInt64(0));
  return B.CreateSelect(
      Mask, B.Rng.percent(50) ? Data : B.CreateAdd(Other, Data), Other);
}

static std::array<Value *, 2> evenAndOddLanes(Builder &B, Value *Whole) {
  auto *Ty = cast<VectorType>(Whole->getType());
  const unsigned Count = lanesOf(Ty) / 2;
  if (!Ty->isScalableTy())
    return {B.CreateShuffleVector(Whole, createStrideMask(0, 2, Count)),
            B.CreateShuffleVector(Whole, createStrideMask(1, 2, Count))};
  Type *Half = withLanes(Ty, Count);
  Value *Both = B.intrinsic(StructType::get(Half, Half),
                            Intrinsic::vector_deinterleave2, {Whole});
  return {B.CreateExtractValue(Both, 0), B.CreateExtractValue(Both, 1)};
}

static Value *pairwise(Builder &B, VectorType *Ty) {
  if (lanesOf(Ty) % 2 || Ty->isPtrOrPtrVectorTy())
    return nullptr;
  const auto [Even, Odd] = evenAndOddLanes(B, B.variable(Ty));
  if (Ty->isFPOrFPVectorTy())
    return B.CreateFAdd(Even, Odd);
  Widener W(B, cast<VectorType>(Even->getType()), B.Rng.between(1, 2));
  return B.CreateAdd(W.extend(Even), W.extend(Odd));
}

static Value *multiplyAdd(Builder &B, VectorType *Ty) {
  VectorType *Wide = B.Rng.percent(50) ? withBits(Ty, 2 * bitsOf(Ty)) : Ty;
  if (!Wide)
    return nullptr;
  auto Factor = [&](Value *V) {
    V = Wide == Ty ? V : B.CreateFPExt(V, Wide);
    return B.Rng.percent(20) ? B.CreateFNeg(V) : V;
  };
  B.setFastMathFlags(B.Rng.percent(70) ? FastMathFlags::getFast()
                                       : FastMathFlags());
  Value *Product = B.CreateFMul(Factor(B.variable(Ty)), Factor(B.operand(Ty)));
  return B.Rng.percent(60) ? B.CreateFAdd(Product, B.operand(Wide))
                           : B.CreateFSub(B.operand(Wide), Product);
}

/// Conversions that round or that scale by a power of two.
static Value *roundToInteger(Builder &B, VectorType *Ty) {
  Value *V = B.variable(Ty);
  if (B.Rng.percent(35))
    V = B.CreateFMul(V, ConstantFP::get(Ty, B.Rng.pick({2.0, 16.0, 65536.0})));
  else
    V = B.intrinsic(
        Ty,
        B.Rng.pick({Intrinsic::floor, Intrinsic::ceil, Intrinsic::round,
                    Intrinsic::trunc, Intrinsic::rint}),
        {V});
  VectorType *Result =
      withIntegers(Ty, B.Rng.pick({bitsOf(Ty), 8U, 16U, 32U, 64U}));
  if (B.Rng.percent(30))
    return B.intrinsic(
        Result, B.Rng.pick({Intrinsic::fptosi_sat, Intrinsic::fptoui_sat}),
        {V});
  return B.Rng.percent(50) ? B.CreateFPToSI(V, Result)
                           : B.CreateFPToUI(V, Result);
}

/// Arithmetic on complex numbers, whose parts take turns in the lanes.
static Value *complexNumbers(Builder &B, VectorType *Ty) {
  if (lanesOf(Ty) % 2 || Ty->isPtrOrPtrVectorTy())
    return nullptr;
  const bool OnFloats = Ty->isFPOrFPVectorTy();
  const Instruction::BinaryOps Plus = OnFloats ? FAdd : Add,
                               Minus = OnFloats ? FSub : Sub,
                               Times = OnFloats ? FMul : Mul;
  if (B.Rng.percent(70))
    B.setFastMathFlags(FastMathFlags::getFast());
  const auto X = evenAndOddLanes(B, B.variable(Ty)),
             Y = evenAndOddLanes(B, B.variable(Ty));
  // What is subtracted for the real part, and added for the imaginary one.
  std::array<Value *, 4> Terms = {X[0], Y[1], X[1], Y[0]};
  if (B.Rng.percent(65))
    Terms = {B.CreateBinOp(Times, X[0], Y[0]), B.CreateBinOp(Times, X[1], Y[1]),
             B.CreateBinOp(Times, X[0], Y[1]),
             B.CreateBinOp(Times, X[1], Y[0])};
  Value *Real = B.CreateBinOp(Minus, Terms[0], Terms[1]),
        *Imaginary = B.CreateBinOp(Plus, Terms[2], Terms[3]);
  if (Ty->isScalableTy())
    return B.intrinsic(Ty, Intrinsic::vector_interleave2, {Real, Imaginary});
  return B.CreateShuffleVector(Real, Imaginary,
                               createInterleaveMask(lanesOf(Ty) / 2, 2));
}

/// Two neighbouring vectors become the halves of wider lanes, as in the
/// transforms of video codecs.
static Value *packNeighbours(Builder &B, VectorType *Ty) {
  Widener Once(B, Ty), Twice(B, Once.Wide);
  SmallVector<Value *> Rows = {B.pointer()};
  if (B.Rng.percent(50))
    Rows.push_back(B.Editor.addArgument(B.getPtrTy()));
  auto Half = [&](unsigned Index) {
    const auto Loaded = map_to_vector(Rows, [&](Value *Row) {
      return Once.extend(B.CreateAlignedLoad(
          Ty, B.CreateConstGEP1_64(Ty, Row, Index), Align(1)));
    });
    return Rows.size() == 1 ? Loaded.front()
                            : Twice.extend(B.CreateSub(Loaded[0], Loaded[1]));
  };
  Value *Low = Half(0);
  return B.CreateAdd(
      Low, B.CreateShl(Half(1), interestingShift(Low->getType(), B.Rng)));
}

/// A shuffle whose mask is a variable, as clang spells it.
static Value *lookUp(Builder &B, VectorType *Ty) {
  const unsigned Lanes = lanesOf(Ty);
  if (Ty->isScalableTy() || Lanes > 8)
    return nullptr;
  Value *Table = B.variable(Ty);
  Value *Mask = B.variable(withIntegers(Ty, std::max(bitsOf(Ty), 8U)));
  Mask = B.CreateAnd(Mask, B.number(Mask->getType(), bit_floor(Lanes) - 1));
  Value *Result = PoisonValue::get(Ty);
  for (const unsigned Lane : seq(Lanes))
    Result = B.CreateInsertElement(
        Result,
        B.CreateExtractElement(Table, B.CreateExtractElement(Mask, Lane)),
        Lane);
  return Result;
}

/// Moves fields of bits, as code that swaps bytes or sets a field does.
static Value *moveFields(Builder &B, VectorType *Ty) {
  const unsigned Bits = bitsOf(Ty);
  if (Bits < 16)
    return nullptr;
  Value *X = B.variable(Ty);
  if (B.Rng.percent(40)) {
    const APInt Even = APInt::getSplat(Bits, APInt(16, 0xff));
    Value *Up = B.CreateAnd(B.CreateShl(X, 8), ~Even);
    return B.CreateOr(Up, B.CreateAnd(B.CreateLShr(X, 8), Even));
  }
  const unsigned Unit = B.Rng.pick({1, 8}),
                 First = B.Rng.below(Bits / Unit) * Unit,
                 Width = B.Rng.between(1, (Bits - First) / Unit) * Unit;
  const APInt Field = APInt::getBitsSet(Bits, First, First + Width);
  Value *Rest = B.CreateAnd(X, ~Field);
  return B.CreateOr(Rest,
                    B.CreateAnd(B.CreateShl(B.operand(Ty), First), Field));
}

/// A gather, a scatter or a histogram, from a base and a vector of indices.
static Value *indexedAccess(Builder &B, VectorType *Ty) {
  VectorType *IndexType = withIntegers(Ty, B.Rng.pick({8, 16, 32, 32, 64}));
  Value *Index =
      B.Rng.percent(35)
          ? B.CreateMul(B.CreateStepVector(IndexType),
                        B.Rng.percent(50)
                            ? B.splat(IndexType)
                            : B.number(IndexType, B.Rng.between(1, 4)))
          : B.operand(IndexType);
  if (B.Rng.percent(50))
    Index = B.CreateIntCast(Index, withIntegers(Ty, 64), B.Rng.percent(50));
  Value *Pointers =
      B.CreateGEP(B.Rng.percent(70) ? Ty->getElementType() : B.getInt8Ty(),
                  B.pointer(), Index);
  if (const Intrinsic::ID ID = compat::findIntrinsic(
          std::string("llvm.experimental.vector.histogram.") +
          B.Rng.pick({"add", "add", "uadd.sat", "umax", "umin"}));
      ID && Ty->isIntOrIntVectorTy() && bitsOf(Ty) >= 32 && B.Rng.percent(30))
    return B.intrinsic(B.getVoidTy(), ID,
                       {Pointers, B.operand(Ty->getElementType()), B.mask(Ty)});
  if (B.Rng.percent(50))
    return B.CreateMaskedScatter(B.variable(Ty), Pointers, B.alignmentFor(Ty),
                                 B.mask(Ty));
  return B.CreateMaskedGather(Ty, Pointers, B.alignmentFor(Ty), B.mask(Ty),
                              B.operand(Ty));
}

ArrayRef<Operation> idiomOperations() {
  using enum Domain;
  static constexpr Operation Rows[] = {
      {"widening", 5, Integer, widening},
      {"narrowing", 3, Integer, narrowing},
      {"absolute-difference", 3, Integer, absoluteDifference},
      {"average", 3, Integer, average},
      {"dot-product", 4, Integer, dotProduct},
      {"high-multiply", 2, Integer, highMultiply},
      {"operate-on-splat", 3, Integer, operateOnSplat},
      {"saturate", 3, Integer, saturate},
      {"compare-and-select", 4, Any, compareAndSelect},
      {"bit-select", 1.5, Integer, bitSelect},
      {"shift-pair", 2, Integer, shiftPair},
      {"variable-rotate", 1, Integer, variableRotate},
      {"test-mask", 3, Any, testMask},
      {"mask-from-data", 1.5, Integer, maskFromData},
      {"pairwise", 2, Any, pairwise},
      {"multiply-add", 2, Float, multiplyAdd},
      {"round-to-integer", 2, Float, roundToInteger},
      {"complex-numbers", 1.5, Any, complexNumbers},
      {"pack-neighbours", 1, Integer, packNeighbours},
      {"look-up", 0.7, Any, lookUp},
      {"move-fields", 1.5, Integer, moveFields},
      {"indexed-access", 3, Any, indexedAccess},
  };
  return Rows;
}

} // namespace lanefuzz
