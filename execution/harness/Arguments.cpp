#include "execution/harness/Arguments.h"

#include "execution/reference/Evaluator.h"

#include "execution/reference/LengthCalls.h"
#include "ir/IntrinsicSignature.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

APInt ArgumentSource::randomBits(unsigned Width) {
  return {Width, {Rng.bits(), Rng.bits(), Rng.bits(), Rng.bits()}};
}

APInt ArgumentSource::edgeInteger(unsigned Width) {
  const unsigned Bit = Rng.percent(50) ? Width - 1 : Rng.below(Width);
  APInt Value =
      Rng.percent(35) ? APInt::getZero(Width) : APInt::getOneBitSet(Width, Bit);
  Value += Rng.below(3);
  --Value;
  return Rng.percent(25) ? -Value : Value;
}

APFloat ArgumentSource::edgeFloat(const fltSemantics &Format) {
  const bool Negative = Rng.percent(40);
  switch (Rng.below(12)) {
  case 0:
  case 1:
    return APFloat::getZero(Format, Negative);
  case 2:
    return APFloat::getInf(Format, Negative);
  case 3:
    return Rng.percent(30) ? APFloat::getSNaN(Format, Negative)
                           : APFloat::getQNaN(Format, Negative);
  case 4:
    return APFloat::getLargest(Format, Negative);
  case 5:
    return APFloat::getSmallest(Format, Negative);
  default:
    // Near the bounds of integers, and near the ties of narrower formats.
    APFloat Value(Format);
    Value.convertFromAPInt(edgeInteger(Rng.pick({4, 9, 17, 33, 65})), true,
                           RoundingMode::NearestTiesToEven);
    if (Rng.percent(25) && Value.isFiniteNonZero())
      Value.next(Negative);
    return scalbn(Value, -Rng.pick({0, 0, 1}), RoundingMode::NearestTiesToEven);
  }
}

/// An aimed set has its style above this many variants.
constexpr unsigned Variants = 32;

std::vector<unsigned> ArgumentSource::aimedSets(const Aims &Wanted) {
  std::vector<unsigned> Sets;
  auto Add = [&](bool Applies, Style Kind, unsigned Count) {
    for (unsigned Variant = 0; Applies && Variant < Count; ++Variant)
      Sets.push_back(Zeros + static_cast<unsigned>(Kind) * Variants + Variant);
  };
  Add(Wanted.ComparesFloats, Style::NaN, 24);
  Add(Wanted.ComparesFloats, Style::Zero, 8);
  Add(Wanted.ComparesFloats || Wanted.ComparesIntegers, Style::Near, 24);
  Add(Wanted.Converts, Style::Tie, 16);
  Add(Wanted.Reorders, Style::Whole, 6);
  Add(Wanted.Fuses, Style::Fused, 6);
  Add(Wanted.TakesPointers, Style::Placed, 16);
  Add(Wanted.Decides, Style::Steered, Variants);
  return Sets;
}

unsigned ArgumentSource::setBehindGuard(const Aims &Wanted, unsigned Round) {
  std::vector<unsigned> Sets = aimedSets(Wanted);
  erase_if(Sets, [](unsigned Set) {
    return specialSetOf(Set).first != Special::None;
  });
  // A prime, so that each style has its turn.
  constexpr unsigned Stride = 13;
  return Round % 3 == 0 || Sets.empty() ? Round
                                        : Sets[Round * Stride % Sets.size()];
}

std::pair<ArgumentSource::Special, unsigned>
ArgumentSource::specialSetOf(unsigned Set) {
  const Style Kind =
      Set >= Zeros ? static_cast<Style>((Set - Zeros) / Variants) : Style::Any;
  return {Kind == Style::Placed    ? Special::Placed
          : Kind == Style::Steered ? Special::Steered
                                   : Special::None,
          (Set - Zeros) % Variants};
}

ArgumentSource::ArgumentSource(const Aims &Wanted, unsigned Set,
                               unsigned VScale)
    : Wanted(Wanted), Set(Set), VScale(VScale), Rng(stableHash(Set, VScale)) {
  using enum Style;
  constexpr std::array Usual = {Small, Edge,  Any,  Mixed,
                                Near,  Whole, Edge, Mixed};
  Chosen = Set >= Zeros && specialSetOf(Set).first == Special::None
               ? static_cast<Style>((Set - Zeros) / Variants)
               : Usual[(Set + Set / Zeros * (Set / 4)) % Usual.size()];
}

APInt ArgumentSource::nearConstant(unsigned Width) {
  APInt Value = Rng.pick(Wanted.Integers);
  const APInt &Other = Rng.pick(Wanted.Integers);
  const unsigned Places = Other.getLoBits(6).getZExtValue();
  // Undoing one operation leads to the bound that the next one compares with.
  if (Rng.percent(40))
    Value = Rng.pick({Value - Other, Value + Other, Value ^ Other,
                      Value.shl(Places), Value.ashr(Places),
                      APInt::getOneBitSet(256, Places), -Value, ~Value,
                      Other.isZero() ? Value : Value.sdiv(Other)});
  Value += Rng.pick({1, 1, 0, 2});
  return (--Value).sextOrTrunc(Width);
}

/// A number of at most \p Digits bits that lies a little off the middle between
/// two of a narrower format.
APInt ArgumentSource::besideTie(unsigned Digits) {
  unsigned Kept = 0;
  for (unsigned Try = 0; Try < 8 && (Kept == 0 || Kept + 2 >= Digits); ++Try)
    Kept = Rng.pick({8, 11, 24, 24, 53});
  if (Kept + 2 >= Digits)
    return randomBits(Digits);
  const unsigned Used = Digits - Rng.below(std::min(4U, Digits - Kept - 2));
  APInt Value = randomBits(Kept).zext(Digits);
  Value.setBit(Kept - 1);
  Value = (Value.shl(1) + 1).shl(Used - Kept - 1);
  return Rng.percent(50) ? ++Value : --Value;
}

APInt ArgumentSource::integer(unsigned Width, Style Kind) {
  if (Set == Zeros)
    return APInt::getZero(Width);
  if (Kind == Style::Near && !Wanted.Integers.empty())
    return nearConstant(Width);
  if (Kind == Style::Tie) {
    const APInt Value = besideTie(Width);
    return Rng.percent(20) ? -Value : Value;
  }
  if ((Kind == Style::Small || Kind == Style::Whole) && Width > 4)
    return {Width, Set == 0 ? Rng.between(1, 7) : Rng.below(16)};
  return Kind == Style::Edge || Kind == Style::Near ? edgeInteger(Width)
                                                    : randomBits(Width);
}

APFloat ArgumentSource::real(const fltSemantics &Format, Style Kind) {
  constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;
  const unsigned Number = FloatsDrawn++ / Stride, Variant = Set % Variants,
                 Precision = APFloat::semanticsPrecision(Format);
  APFloat Value(Format);
  auto From = [&](const APInt &Digits, bool IsSigned, int Exponent) {
    Value.convertFromAPInt(Digits, IsSigned, Nearest);
    return scalbn(Value, Exponent, Nearest);
  };
  switch (Kind) {
  case Style::Zero:
    return APFloat::getZero(Format, Stride > 1 || Number > 2
                                        ? Rng.percent(50)
                                        : Variant >> Number & 1);
  case Style::NaN:
    if (Stride > 1 ? Rng.percent(25) : Number % 4 == Variant % 4) {
      const APInt Payload = randomBits(Precision - 2);
      return Variant < 20 ? APFloat::getSNaN(Format, Rng.percent(30), &Payload)
                          : APFloat::getQNaN(Format, Rng.percent(30), &Payload);
    }
    break;
  case Style::Fused: {
    APFloat AboveOne(Format, 1);
    AboveOne.next(/*nextDown=*/false);
    const std::array Parts = {
        From(APInt(2, 3), false, APFloat::semanticsMaxExponent(Format) - 3),
        AboveOne, APFloat::getSmallestNormalized(Format, Variant < 3)};
    return Parts[(Number + Variant) % Parts.size()];
  }
  case Style::Whole: {
    const int Size = static_cast<int>(Rng.between(1, Precision > 11 ? 9 : 3));
    return From(APInt(8, Rng.percent(30) ? -Size : Size, true), true, 0);
  }
  case Style::Tie:
    if (Rng.percent(25))
      return edgeFloat(Format);
    return From(besideTie(Precision), false,
                static_cast<int>(Rng.below(8) - Precision));
  case Style::Near:
    if (Wanted.Floats.empty() || (!Wanted.Integers.empty() && Rng.percent(30)))
      return Wanted.Integers.empty() ? edgeFloat(Format)
                                     : From(nearConstant(66), true, 0);
    Value = Rng.pick(Wanted.Floats);
    if (bool Inexact = false; Value.convert(Format, Nearest, &Inexact),
                              Rng.percent(50) && !Value.isNaN())
      Value.next(Rng.percent(50));
    return Rng.percent(15) ? neg(Value) : Value;
  case Style::Edge:
    return edgeFloat(Format);
  default:
    if (Kind == Style::Any && Rng.percent(30))
      return {Format, randomBits(APFloat::semanticsSizeInBits(Format))};
  }
  const unsigned Digits =
      Kind == Style::Small
          ? 6
          : std::min(APFloat::semanticsSizeInBits(Format) - 2, 62U);
  return From(randomBits(Digits), Set != 0,
              static_cast<int>(4 + Rng.below(3) - Digits));
}

APInt ArgumentSource::element(Type *Ty) {
  using enum Style;
  const Style Kind = Chosen == Mixed
                         ? Rng.pick({Small, Edge, Any, Near, Edge, Any, Tie})
                         : Chosen;
  const unsigned Width = widthOf(Ty);
  const bool IsFloat = Ty->isFPOrFPVectorTy();
  // A comparison of two values turns where they meet.
  const size_t Back = Rng.percent(70) ? Stride : 1U << Rng.below(5);
  if (Kind == Near && Back <= Drawn.size() &&
      Drawn[Drawn.size() - Back].getBitWidth() == Width && Rng.percent(35)) {
    const APInt Twin = Drawn[Drawn.size() - Back];
    return Drawn.emplace_back(
        Rng.pick({Twin, Twin, Twin + 1, Twin - 1,
                  IsFloat ? Twin ^ APInt::getSignMask(Width) : -Twin}));
  }
  return Drawn.emplace_back(
      IsFloat
          ? real(Ty->getScalarType()->getFltSemantics(), Kind).bitcastToAPInt()
          : integer(Width, Kind));
}

/// The number of values from 0 up that \p Operand can usefully take.
static uint64_t limitOf(const Use &Operand, unsigned VScale, unsigned Set) {
  const auto &I = *cast<Instruction>(Operand.getUser());
  const unsigned Number = Operand.getOperandNo();
  const std::string Name = operationName(I);
  if (const auto *Call = dyn_cast<VPIntrinsic>(&I))
    if (VPIntrinsic::getVectorLengthParamPos(Call->getIntrinsicID()) ==
            Number ||
        (Name == "splice" && Number == 4)) {
      const ElementCount Count = Call->getStaticVectorLength();
      return Count.getKnownMinValue() * (Count.isScalable() ? VScale : 1) + 1;
    }
  if (const auto *Call = dyn_cast<CallBase>(&I);
      Call && callsTargetIntrinsic(I)) {
    SmallVector<Type *> Types;
    for (Type *Ty : Call->getFunctionType()->subtypes())
      append_range(Types, leavesOf(Ty));
    const auto *Vector =
        find_if(Types, [](Type *Ty) { return Ty->isVectorTy(); });
    // What is asked of the hardware may take several rounds.
    if (Vector == Types.end() && findLengthCall(*Call))
      return Set % 4 == 2 ? 150 : 20;
    if (lengthOperandOf(*Call) == Number && Vector != Types.end())
      return countLanes(*Vector, VScale) + 1;
    // What follows a pointer is a stride or an index.
    if (any_of(Call->getFunctionType()->params().take_front(Number),
               std::mem_fn(&Type::isPointerTy)) &&
        widthOf(Operand->getType()) > 1)
      return 33;
  }
  // The count of a loop that goes down.
  if (isa<PHINode>(I) && any_of(I.users(), [](const User *Each) {
        return isa<CallBase>(Each) &&
               (operationName(*cast<Instruction>(Each)) ==
                    "get.vector.length" ||
                (callsTargetIntrinsic(*cast<Instruction>(Each)) &&
                 findLengthCall(*cast<CallBase>(Each))));
      }))
    return Set % 4 == 2 ? 150 : 20;
  if (isa<MemIntrinsic>(I) && Number == 2)
    return 200;
  if (isa<AllocaInst>(I))
    return 9;
  if (Name == "powi")
    return 4;
  if (Operand->getType()->isIntegerTy() && Number > 0 &&
      ((isa<ExtractElementInst, InsertElementInst>(I) &&
        Number + 1 == I.getNumOperands()) ||
       StringRef(Name).starts_with("vector.splice")))
    return countLanes(I.getOperand(0)->getType(), VScale);
  if (Number == 1 &&
      is_contained({"shl", "lshr", "ashr", "sshl.sat", "ushl.sat"}, Name))
    return widthOf(I.getType());
  if (isa<GetElementPtrInst>(I) || StringRef(Name).starts_with("strided"))
    return Operand->getType()->isVectorTy() && !isa<GetElementPtrInst>(I)
               ? UINT64_MAX
               : 9;
  // The bound of a loop. A vectorized one needs a high one to be entered.
  if (isa<ICmpInst>(I) && I.getFunction()->size() > 1 &&
      any_of(I.users(), compat::isBranch))
    return Set % 4 == 2 ? 150 : 6;
  return isa<ZExtInst, SExtInst>(I) && I.hasOneUse() &&
                 isa<GetElementPtrInst>(I.user_back())
             ? 9
             : UINT64_MAX;
}

static bool isDivisor(const Use &Operand) {
  return Operand.getOperandNo() == 1 &&
         is_contained(
             {"sdiv", "udiv", "srem", "urem"},
             StringRef(operationName(*cast<Instruction>(Operand.getUser())))
                 .split('.')
                 .first);
}

Lanes ArgumentSource::value(const Argument &Parameter, Type *Leaf) {
  uint64_t Limit = UINT64_MAX;
  if (Leaf->isIntOrIntVectorTy() && Leaf == Parameter.getType())
    for (const Use &Each : Parameter.uses())
      Limit = std::min(Limit, limitOf(Each, VScale, Set));
  const bool Divides = any_of(Parameter.uses(), isDivisor);

  Lanes Value(countLanes(Leaf, VScale));
  Stride = Value.size();
  // Most sets keep a loop short, but its bound may be what a comparison is
  // about.
  const bool MayBeFree =
      Chosen == Style::Near && all_of(Parameter.users(), IsaPred<ICmpInst>);
  for (Lane &Each : Value) {
    Each.Bits = element(Leaf);
    if (Limit != UINT64_MAX && !MayBeFree)
      Each.Bits = APInt(64, Rng.percent(30) ? Limit - 1 : Rng.below(Limit))
                      .zextOrTrunc(widthOf(Leaf));
    if (const std::optional<ConstantRange> Range = Parameter.getRange();
        Range && !Range->contains(Each.Bits))
      Each.Bits = Rng.percent(50) ? Range->getLower() : Range->getUpper() - 1;
    if (Divides && Each.Bits.isZero())
      Each.Bits = 1;
  }
  return Value;
}

} // namespace lanefuzz
