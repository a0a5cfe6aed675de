#include "mutators/Conditions.h"
#include "mutators/Constants.h"
#include "mutators/generate/Operations.h"

using namespace llvm;

namespace lanefuzz {

static Value *arithmetic(Builder &B, VectorType *Ty) {
  using enum Instruction::BinaryOps;
  Value *Left = B.variable(Ty), *Right = B.operand(Ty);
  if (B.Rng.percent(25))
    std::swap(Left, Right);
  return B.CreateBinOp(B.Rng.pick({Add, Add, Sub, Mul, And, Or, Xor}), Left,
                       Right);
}

static Value *shift(Builder &B, VectorType *Ty) {
  using enum Instruction::BinaryOps;
  return B.CreateBinOp(B.Rng.pick({Shl, LShr, AShr}), B.variable(Ty),
                       B.Rng.percent(65) ? interestingShift(Ty, B.Rng)
                                         : B.variable(Ty));
}

static Value *divide(Builder &B, VectorType *Ty) {
  using enum Instruction::BinaryOps;
  return B.CreateBinOp(B.Rng.pick({SDiv, UDiv, SRem, URem}), B.variable(Ty),
                       B.Rng.percent(65) ? interestingDivisor(Ty, B.Rng)
                                         : B.variable(Ty));
}

static Value *floatArithmetic(Builder &B, VectorType *Ty) {
  Value *Left = B.variable(Ty);
  // Only these methods write constrained intrinsics in a strict function.
  switch (B.Rng.below(12)) {
  case 0:
    return B.CreateFRem(Left, B.operand(Ty));
  case 1:
  case 2:
    return B.CreateFDiv(Left, B.operand(Ty));
  case 3:
  case 4:
    return B.CreateFNeg(Left);
  case 5:
  case 6:
    return B.CreateFSub(Left, B.operand(Ty));
  case 7:
  case 8:
    return B.CreateFAdd(Left, B.operand(Ty));
  default:
    return B.CreateFMul(Left, B.operand(Ty));
  }
}

static Value *compare(Builder &B, VectorType *Ty) {
  return B.CreateCmp(randomPredicate(Ty, B.Rng), B.variable(Ty), B.operand(Ty));
}

static Value *select(Builder &B, VectorType *Ty) {
  Value *Chosen = B.operand(Ty);
  return B.CreateSelect(B.Rng.percent(20) ? B.variable(B.getInt1Ty())
                                          : B.mask(Ty),
                        Chosen, B.operand(Ty));
}

static Value *convert(Builder &B, VectorType *Ty) {
  return B.convert(
      B.variable(Ty),
      withElement(Ty, randomElement(B.getContext(), Domain::Any, B.Rng)));
}

static Value *resize(Builder &B, VectorType *Ty) {
  const unsigned Bits = bitsOf(Ty);
  VectorType *To =
      withBits(Ty, Bits == 1 ? B.Rng.pick({8, 16, 32, 64})
                             : B.Rng.pick({Bits * 2, Bits * 2, Bits * 4,
                                           Bits / 2, Bits / 2, Bits / 4}));
  return To ? B.convert(B.variable(Ty), To) : nullptr;
}

static Value *bitcast(Builder &B, VectorType *Ty) {
  if (Ty->isPtrOrPtrVectorTy())
    return nullptr;
  const unsigned Size = lanesOf(Ty) * bitsOf(Ty);
  if (!Ty->isScalableTy() && Size <= 256 && B.Rng.percent(25))
    return B.CreateBitCast(B.variable(Ty), B.getIntNTy(Size));
  Type *Element = randomElement(B.getContext(), Domain::Any, B.Rng);
  if (Element->isPointerTy() || Element == Ty->getElementType() ||
      Size % bitsOf(Element))
    return nullptr;
  return B.CreateBitCast(
      B.variable(Ty),
      VectorType::get(Element, Size / bitsOf(Element), Ty->isScalableTy()));
}

static Value *bitcastScalar(Builder &B, VectorType *Ty) {
  const unsigned Size = lanesOf(Ty) * bitsOf(Ty);
  if (Ty->isScalableTy() || Ty->isPtrOrPtrVectorTy() || Size > 256)
    return nullptr;
  return B.CreateBitCast(B.variable(Size == 64 && B.Rng.percent(30)
                                        ? B.getDoubleTy()
                                        : B.getIntNTy(Size)),
                         Ty);
}

static Value *extractLane(Builder &B, VectorType *Ty) {
  return B.CreateExtractElement(B.variable(Ty), B.lane(Ty));
}

static Value *insertLane(Builder &B, VectorType *Ty) {
  return B.CreateInsertElement(B.operand(Ty), B.operand(Ty->getElementType()),
                               B.lane(Ty));
}

/// Scalar code between lanes, as the SLP vectorizer leaves behind.
static Value *scalarLane(Builder &B, VectorType *Ty) {
  using enum Instruction::BinaryOps;
  Value *Lane = extractLane(B, Ty);
  Value *Other =
      B.Rng.percent(40) ? extractLane(B, Ty) : B.operand(Lane->getType());
  Value *Result = nullptr;
  if (B.Rng.percent(25))
    Result =
        B.CreateSelect(B.CreateCmp(randomPredicate(Ty, B.Rng), Lane, Other),
                       B.operand(Lane->getType()), B.operand(Lane->getType()));
  else if (Ty->isFPOrFPVectorTy())
    Result = B.Rng.percent(50) ? B.CreateFAdd(Lane, Other)
                               : B.CreateFMul(Lane, Other);
  else if (Ty->isIntOrIntVectorTy())
    Result =
        B.CreateBinOp(B.Rng.pick({Add, Sub, Mul, And, Or, Xor}), Lane, Other);
  return Result && B.Rng.percent(50)
             ? B.CreateInsertElement(B.variable(Ty), Result, B.lane(Ty))
             : Result;
}

static Value *buildVector(Builder &B, VectorType *Ty) {
  if (Ty->isScalableTy() || lanesOf(Ty) > 8)
    return nullptr;
  VectorType *Source =
      B.Rng.percent(50)
          ? Ty
          : randomVector(B.getContext(), Domain::Any, B.Target, B.Rng);
  Value *From = B.Rng.percent(50) ? B.variable(Source) : nullptr;
  Value *Result = PoisonValue::get(Ty);
  for (unsigned Lane = 0; Lane < lanesOf(Ty); ++Lane) {
    Value *Element = From ? B.convert(From, Ty->getElementType())
                          : B.operand(Ty->getElementType());
    if (!Element)
      return nullptr;
    Result = B.CreateInsertElement(Result, Element, Lane);
  }
  return Result;
}

ArrayRef<Operation> instructionOperations() {
  using enum Domain;
  static constexpr Operation Rows[] = {
      {"arithmetic", 16, Integer, arithmetic},
      {"shift", 7, Integer, shift},
      {"divide", 4, Integer, divide},
      {"float-arithmetic", 8, Float, floatArithmetic},
      {"compare", 8, Any, compare},
      {"select", 7, Any, select},
      {"convert", 9, Any, convert},
      {"resize", 11, Any, resize},
      {"bitcast", 9, Any, bitcast},
      {"bitcast-scalar", 1.5, Any, bitcastScalar},
      {"extract-lane", 4, Any, extractLane},
      {"insert-lane", 4, Any, insertLane},
      {"scalar-lane", 3, Any, scalarLane},
      {"build-vector", 2, Any, buildVector},
      {"freeze", 1, Any,
       [](Builder &B, VectorType *Ty) {
         return B.CreateFreeze(B.variable(Ty));
       }},
  };
  return Rows;
}

} // namespace lanefuzz
