#include "mutators/Constants.h"

#include "mutators/Types.h"

using namespace llvm;

namespace lanefuzz {

static APInt truncated(unsigned Bits, int64_t Value) {
  return APInt(64, Value, true).sextOrTrunc(Bits);
}

APInt interestingInteger(unsigned Bits, Random &Rng) {
  // Boundaries of narrower types matter as much as the type's own.
  const unsigned Boundary =
      Rng.percent(50) ? std::min(Rng.pick({8U, 16U, 32U, Bits}), Bits) - 1
                      : Rng.below(Bits);
  switch (Rng.below(15)) {
  case 0:
    return APInt::getZero(Bits);
  case 1:
    return {Bits, 1};
  case 2:
    return APInt::getAllOnes(Bits);
  case 3:
    return APInt::getOneBitSet(Bits, Boundary);
  case 4:
    return APInt::getOneBitSet(Bits, Boundary) + 1;
  case 5:
    return APInt::getLowBitsSet(Bits, Boundary + Rng.below(2));
  case 6:
    return APInt::getBitsSetFrom(Bits, Boundary);
  case 7:
    return Rng.percent(50) ? APInt::getSignedMinValue(Bits)
                           : APInt::getSignedMaxValue(Bits);
  case 8:
    return truncated(Bits, Rng.pick({2, 3, 5, 6, 7, 10}));
  case 9:
    return truncated(Bits, static_cast<int64_t>(Rng.below(33)) - 16);
  case 10:
    return truncated(
        Bits, int64_t{Rng.below(256)}
                  << (8 * Rng.below(divideCeil(std::min(Bits, 56U), 8U))));
  case 11: // A field of bits.
    return APInt::getLowBitsSet(Bits, Rng.between(1, Bits))
        .rotl(Rng.below(Bits));
  case 12: // What takes a few shifts and additions, or two immediates.
    return truncated(Bits,
                     Rng.pick({1, 1, -1}) *
                         int64_t{Rng.below(Rng.pick({100, 5000, 1 << 24}))});
  case 13:
    return Bits < 16 ? APInt::getAllOnes(Bits)
                     : APInt::getSplat(
                           Bits, APInt(16, Rng.pick({0x00ff, 0xff00, 0x0101,
                                                     0x5555, 0x0f0f, 0x8080})));
  default:
    return truncated(Bits, static_cast<int64_t>(Rng.bits()));
  }
}

APFloat interestingFloat(const fltSemantics &Format, Random &Rng) {
  const bool Negative = Rng.percent(30);
  switch (Rng.below(16)) {
  case 0:
    return APFloat::getInf(Format, Negative);
  case 1:
    return APFloat::getQNaN(Format, Negative);
  case 2:
    return Rng.percent(50) ? APFloat::getLargest(Format, Negative)
                           : APFloat::getSmallest(Format, Negative);
  default:
    const double Size = Rng.pick({0.0, 0.0, 1.0, 1.0, 2.0, 0.5, 0.25, 1.5, 3.0,
                                  16.0, 255.0, 0.1, 0x1p31});
    APFloat Value(Negative ? -Size : Size);
    bool Inexact = false;
    Value.convert(Format, APFloat::rmNearestTiesToEven, &Inexact);
    return Value;
  }
}

/// Lays out values from \p Draw as a splat or, in a fixed vector, as a pattern.
static Constant *arrange(Type *Ty, Random &Rng, bool AllowUndefined,
                         function_ref<Constant *()> Draw) {
  auto *Vector = dyn_cast<VectorType>(Ty);
  if (!Vector)
    return Draw();
  if (Vector->isScalableTy() || Rng.percent(60))
    return ConstantVector::getSplat(Vector->getElementCount(), Draw());
  const unsigned Period = Rng.pick({1U, 2U, 2U, 4U, lanesOf(Ty), lanesOf(Ty)});
  SmallVector<Constant *> Lanes;
  for (unsigned Lane = 0; Lane < lanesOf(Ty); ++Lane)
    Lanes.push_back(Lane < Period ? Draw() : Lanes[Lane - Period]);
  if (Period == 1)
    Rng.pick(Lanes) = Draw();
  Type *Element = Vector->getElementType();
  // An undefined lane in a mask makes a whole access undefined.
  if (AllowUndefined && Lanes.size() > 1 &&
      Rng.percent(Element->isIntegerTy(1) ? 3 : 20))
    Rng.pick(Lanes) =
        Rng.percent(75) ? PoisonValue::get(Element) : UndefValue::get(Element);
  return ConstantVector::get(Lanes);
}

Constant *interestingConstant(Type *Ty, Random &Rng) {
  LLVMContext &Context = Ty->getContext();
  if (Rng.percent(10))
    return Constant::getNullValue(Ty);
  if (Ty->isFPOrFPVectorTy())
    return arrange(Ty, Rng, true, [&] {
      return ConstantFP::get(
          Context,
          interestingFloat(Ty->getScalarType()->getFltSemantics(), Rng));
    });
  if (isa<FixedVectorType>(Ty) && Rng.percent(10)) {
    const int64_t Start = Rng.pick({0, 0, 1, -1, 8}),
                  Step = Rng.pick({1, 1, 2, -1, 3});
    SmallVector<Constant *> Steps;
    for (int64_t Lane = 0; Lane < lanesOf(Ty); ++Lane)
      Steps.push_back(ConstantInt::get(
          Context, truncated(bitsOf(Ty), Start + Step * Lane)));
    return ConstantVector::get(Steps);
  }
  return arrange(Ty, Rng, true, [&] {
    return ConstantInt::get(Context, interestingInteger(bitsOf(Ty), Rng));
  });
}

Constant *interestingDivisor(Type *Ty, Random &Rng) {
  return arrange(Ty, Rng, false, [&] {
    APInt Value = Rng.percent(50) ? truncated(bitsOf(Ty), Rng.between(2, 12))
                                  : interestingInteger(bitsOf(Ty), Rng);
    if (Value.isZero())
      Value = 1;
    return ConstantInt::get(Ty->getContext(), Value);
  });
}

Constant *interestingShift(Type *Ty, Random &Rng) {
  const unsigned Bits = bitsOf(Ty);
  return arrange(Ty, Rng, false, [&] {
    return ConstantInt::get(
        Ty->getScalarType(),
        Rng.pick({1U, Bits - 1, Bits / 2, 8U, Rng.below(Bits)}) % Bits);
  });
}

} // namespace lanefuzz
