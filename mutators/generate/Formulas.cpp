// The combiner's algebra needs the same value in several places, which
// operations that are inserted one at a time seldom give.

#include "mutators/Conditions.h"
#include "mutators/Constants.h"
#include "mutators/generate/Operations.h"

using namespace llvm;

namespace lanefuzz {

using enum Instruction::BinaryOps;

namespace {
/// Writes random expressions over two values and one constant.
class Formula {
public:
  Formula(Builder &B, VectorType *Ty) : B(B), Ty(Ty) {}

  Value *expression(unsigned Depth) {
    if (Depth == 0)
      return term();
    Value *Left = expression(Depth - 1);
    return Ty->isFPOrFPVectorTy() ? onFloats(Left, Depth)
                                  : onIntegers(Left, Depth);
  }

  Value *comparison(unsigned Depth) {
    Value *Left = expression(Depth);
    return B.CreateCmp(randomPredicate(Ty, B.Rng), Left, operand(0));
  }

private:
  Value *term() {
    Value *&Term = Terms[B.Rng.percent(35)];
    return Term = Term ? Term : B.variable(Ty);
  }

  Constant *constant() {
    if (!Number || B.Rng.percent(60))
      Number = interestingConstant(Ty, B.Rng);
    return Number;
  }

  Value *operand(unsigned Depth) {
    return B.Rng.percent(45) ? constant() : expression(B.Rng.below(Depth + 1));
  }

  Value *onIntegers(Value *Left, unsigned Depth) {
    switch (B.Rng.below(12)) {
    case 0:
      return B.CreateNot(Left);
    case 1:
      return B.CreateSub(B.Rng.percent(60) ? B.number(Ty, 0) : constant(),
                         Left);
    case 2:
    case 3:
    case 4:
      return B.CreateBinOp(B.Rng.pick({Shl, LShr, AShr}), Left,
                           B.Rng.percent(85) ? interestingShift(Ty, B.Rng)
                                             : term());
    default:
      return B.CreateBinOp(
          B.Rng.pick({Add, Add, Sub, Sub, Mul, And, And, Or, Xor}), Left,
          operand(Depth - 1));
    }
  }

  Value *onFloats(Value *Left, unsigned Depth) {
    const unsigned Draw = B.Rng.below(12);
    if (Draw == 0)
      return B.CreateFNeg(Left);
    if (Draw == 1)
      return B.intrinsic(Ty, B.Rng.pick({Intrinsic::sqrt, Intrinsic::fabs}),
                         {Left});
    Value *Right = operand(Depth - 1);
    if (B.Rng.percent(40))
      std::swap(Left, Right);
    if (Draw == 2)
      return B.intrinsic(Ty, Intrinsic::fma, {Left, Right, operand(0)});
    if (Draw < 8)
      return Draw < 6 ? B.CreateFMul(Left, Right) : B.CreateFDiv(Left, Right);
    return Draw < 10 ? B.CreateFAdd(Left, Right) : B.CreateFSub(Left, Right);
  }

  Builder &B;
  VectorType *Ty;
  std::array<Value *, 2> Terms = {};
  Constant *Number = nullptr;
};
} // namespace

static Value *algebra(Builder &B, VectorType *Ty) {
  if (B.Rng.percent(70))
    B.setFastMathFlags(FastMathFlags::getFast());
  return Formula(B, Ty).expression(B.Rng.between(2, 3));
}

/// A condition, and what it chooses or counts.
static Value *condition(Builder &B, VectorType *Ty) {
  Formula Terms(B, Ty);
  Value *Holds = Terms.comparison(B.Rng.below(3));
  if (B.Rng.percent(35))
    Holds =
        B.CreateBinOp(B.Rng.pick({And, Or, Xor}), Holds, Terms.comparison(0));
  if (B.Rng.percent(25))
    return Holds;
  if (Ty->isIntOrIntVectorTy() && B.Rng.percent(35)) {
    Value *Count = B.CreateIntCast(Holds, Ty, B.Rng.percent(50));
    return B.CreateBinOp(B.Rng.pick({Add, Sub, And}), Terms.expression(0),
                         Count);
  }
  auto Choice = [&]() -> Value * {
    return B.Rng.percent(45) ? interestingConstant(Ty, B.Rng)
                             : Terms.expression(B.Rng.below(2));
  };
  Value *Chosen = Choice();
  return B.CreateSelect(Holds, Chosen, Choice());
}

/// A test for divisibility becomes a multiplication.
static Value *testRemainder(Builder &B, VectorType *Ty) {
  Value *X = B.variable(Ty);
  Value *Rest =
      B.CreateBinOp(B.Rng.pick({URem, SRem}), X, interestingDivisor(Ty, B.Rng));
  return B.CreateICmp(B.Rng.pick({CmpInst::ICMP_EQ, CmpInst::ICMP_NE}), Rest,
                      B.Rng.percent(70) ? B.number(Ty, 0)
                                        : interestingShift(Ty, B.Rng));
}

/// Scaling a float by a power of two becomes arithmetic on its exponent.
static Value *scaleByPowerOfTwo(Builder &B, VectorType *Ty) {
  VectorType *Integers = withIntegers(Ty, B.Rng.pick({16, 32, 64}));
  Value *Factor = B.CreateUIToFP(
      B.CreateShl(B.number(Integers, B.Rng.pick({1, 2})), B.variable(Integers)),
      Ty);
  Value *Number = interestingConstant(Ty, B.Rng);
  return B.Rng.percent(50) ? B.CreateFMul(Number, Factor)
                           : B.CreateFDiv(Number, Factor);
}

/// One step of an addition or a subtraction of several words.
static Value *carryChain(Builder &B, VectorType *Ty) {
  const bool Subtracts = B.Rng.percent(35), IsSpeltOut = B.Rng.percent(25);
  auto Step = [&](Value *X, Value *Y) -> std::array<Value *, 2> {
    if (IsSpeltOut) {
      Value *Word = B.CreateBinOp(Subtracts ? Sub : Add, X, Y);
      return {Word,
              Subtracts ? B.CreateICmpULT(X, Y) : B.CreateICmpULT(Word, X)};
    }
    Value *Both =
        B.CreateBinaryIntrinsic(Subtracts ? Intrinsic::usub_with_overflow
                                          : Intrinsic::uadd_with_overflow,
                                X, Y);
    return {B.CreateExtractValue(Both, 0), B.CreateExtractValue(Both, 1)};
  };
  auto OfOperands = [&] {
    Value *X = B.variable(Ty);
    return Step(X, B.operand(Ty));
  };
  Value *CarryIn = B.Rng.percent(60) ? OfOperands()[1] : B.mask(Ty);
  const auto [Partial, First] = OfOperands();
  const auto [Word, Second] = Step(Partial, B.CreateZExt(CarryIn, Ty));
  B.store(Word);
  Value *CarryOut = B.CreateBinOp(B.Rng.pick({Or, Or, Xor}), First, Second);
  return B.Rng.percent(50) ? CarryOut
                           : B.CreateBinOp(Subtracts ? Sub : Add, B.operand(Ty),
                                           B.CreateZExt(CarryOut, Ty));
}

/// The products of a filter or a matrix, added up one after another.
static Value *sumOfProducts(Builder &B, VectorType *Ty) {
  if (Ty->isPtrOrPtrVectorTy())
    return nullptr;
  const bool OnFloats = Ty->isFPOrFPVectorTy(),
             IsFused = OnFloats && B.Rng.percent(60);
  if (B.Rng.percent(60))
    B.setFastMathFlags(FastMathFlags::getFast());
  Value *Weights = B.Rng.percent(50) ? B.variable(Ty) : nullptr;
  Value *Sum = nullptr;
  for (const unsigned Index : seq(B.Rng.between(2, 4))) {
    Value *X = B.variable(Ty);
    Value *Y =
        Weights ? B.splatOf(
                      B.CreateExtractElement(Weights, Index % lanesOf(Ty)), Ty)
                : B.operand(Ty);
    if (IsFused && Sum) {
      Sum = B.intrinsic(Ty, Intrinsic::fmuladd, {X, Y, Sum});
      continue;
    }
    Value *Product = B.CreateBinOp(OnFloats ? FMul : Mul, X, Y);
    Sum = Sum ? B.CreateBinOp(OnFloats ? B.Rng.pick({FAdd, FAdd, FSub})
                                       : B.Rng.pick({Add, Add, Sub}),
                              Sum, Product)
              : Product;
  }
  return Sum;
}

/// With -mrecip, a division or a root becomes an estimate and its refinement.
static Value *estimate(Builder &B, VectorType *Ty) {
  B.Editor.function().addFnAttr("reciprocal-estimates",
                                B.Rng.pick({"all", "all:0", "all:1"}));
  B.setFastMathFlags(FastMathFlags::getFast());
  Value *V = B.variable(Ty);
  const bool Divides = B.Rng.percent(70);
  if (!Divides || B.Rng.percent(60))
    V = B.intrinsic(Ty, Intrinsic::sqrt, {V});
  if (!Divides)
    return V;
  return B.CreateFDiv(
      B.Rng.percent(50) ? ConstantFP::get(Ty, 1.0) : B.operand(Ty), V);
}

/// Library functions that are cheaper in pairs, or with some exponents.
static Value *libraryShortcut(Builder &B, VectorType *Ty) {
  Value *X = B.variable(Ty);
  if (B.Rng.percent(50)) {
    B.setFastMathFlags(FastMathFlags::getFast());
    return B.CreateBinaryIntrinsic(
        Intrinsic::pow, X,
        ConstantFP::get(Ty, B.Rng.pick({0.25, 0.75, 1.0 / 3})));
  }
  Value *Sine = B.intrinsic(Ty, Intrinsic::sin, {X});
  return B.CreateFAdd(Sine, B.intrinsic(Ty, Intrinsic::cos, {X}));
}

static Value *onNumbers(Builder &B, VectorType *Ty) {
  if (Ty->isPtrOrPtrVectorTy())
    return nullptr;
  return B.Rng.percent(55) ? algebra(B, Ty) : condition(B, Ty);
}

ArrayRef<Operation> formulaOperations() {
  using enum Domain;
  static constexpr Operation Rows[] = {
      {"formula", 12, Any, onNumbers},
      {"carry-chain", 1, Integer, carryChain},
      {"sum-of-products", 1.5, Any, sumOfProducts},
      {"estimate", 0.5, Float, estimate},
      {"library-shortcut", 0.4, Float, libraryShortcut},
      {"test-remainder", 1, Integer, testRemainder},
      {"scale-by-power-of-two", 0.7, Float, scaleByPowerOfTwo},
  };
  return Rows;
}

} // namespace lanefuzz
