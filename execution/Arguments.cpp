#include "execution/Arguments.h"

#include "execution/reference/Evaluator.h"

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
    return APFloat::getQNaN(Format, Negative);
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

APInt ArgumentSource::element(Type *Ty) {
  enum Style : uint8_t { Small, Edge, Any };
  // Every fourth set mixes the three.
  const auto Chosen = static_cast<Style>(Set % 4 == 3 ? Rng.below(3) : Set % 4);
  const unsigned Width = widthOf(Ty);
  if (!Ty->isFPOrFPVectorTy()) {
    if (Set == Zeros)
      return APInt::getZero(Width);
    if (Chosen == Small && Width > 4)
      return {Width, Set == 0 ? Rng.between(1, 7) : Rng.below(16)};
    return Chosen == Edge ? edgeInteger(Width) : randomBits(Width);
  }
  const fltSemantics &Format = Ty->getScalarType()->getFltSemantics();
  if (Chosen == Edge)
    return edgeFloat(Format).bitcastToAPInt();
  if (Chosen == Any && Rng.percent(30))
    return randomBits(Width);
  APFloat Value(Format);
  const unsigned Digits = Chosen == Small ? 6 : std::min(Width - 2, 62U);
  Value.convertFromAPInt(randomBits(Digits), Set != 0,
                         RoundingMode::NearestTiesToEven);
  return scalbn(Value, static_cast<int>(4 + Rng.below(3) - Digits),
                RoundingMode::NearestTiesToEven)
      .bitcastToAPInt();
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
    const auto Types = Call->getFunctionType()->subtypes();
    const auto *Vector =
        find_if(Types, [](Type *Ty) { return Ty->isVectorTy(); });
    if (lengthOperandOf(*Call) == Number && Vector != Types.end())
      return countLanes(*Vector, VScale) + 1;
    // What follows a pointer is a stride or an index.
    if (any_of(Call->getFunctionType()->params().take_front(Number),
               std::mem_fn(&Type::isPointerTy)) &&
        widthOf(Operand->getType()) > 1)
      return 33;
  }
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
  if (isa<ICmpInst>(I) && any_of(I.users(), compat::isBranch))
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
  for (Lane &Each : Value) {
    Each.Bits = element(Leaf);
    if (Limit != UINT64_MAX)
      Each.Bits = APInt(64, Rng.percent(30) ? Limit - 1 : Rng.below(Limit))
                      .zextOrTrunc(widthOf(Leaf));
    if (const std::optional<ConstantRange> Range = Parameter.getRange();
        Range && !Range->contains(Each.Bits))
      Each.Bits = Rng.percent(50) ? Range->getLower() : Range->getUpper() - 1;
    if (Divides && Each.Bits.isZero())
      Each.Bits = 1;
    if (Leaf->isFPOrFPVectorTy() && floatOf(Each.Bits, Leaf).isSignaling())
      Each.Bits = floatOf(Each.Bits, Leaf).makeQuiet().bitcastToAPInt();
  }
  return Value;
}

} // namespace lanefuzz
