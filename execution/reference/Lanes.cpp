#include "execution/reference/Lanes.h"

#include "targets/Backend.h"

#include "compat/Ir.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanefuzz {

bool hasFields(Type *Ty) {
  const auto *Tuple = dyn_cast<TargetExtType>(Ty);
  return Ty->isAggregateType() ||
         (Tuple && any_of(allBackends(), [&](const Backend *Each) {
            return Each->Segments.Tuple == Tuple->getName();
          }));
}

SmallVector<Type *> fieldsOf(Type *Ty) {
  if (const auto *Tuple = dyn_cast<TargetExtType>(Ty))
    return SmallVector<Type *>(Tuple->getIntParameter(0),
                               Tuple->getTypeParameter(0));
  if (Ty->isArrayTy())
    return SmallVector<Type *>(Ty->getArrayNumElements(),
                               Ty->getArrayElementType());
  return SmallVector<Type *>(Ty->subtypes());
}

SmallVector<Type *> leavesOf(Type *Ty) {
  if (!hasFields(Ty))
    return SmallVector<Type *>(!Ty->isVoidTy(), Ty);
  SmallVector<Type *> Leaves;
  for (Type *Field : fieldsOf(Ty))
    append_range(Leaves, leavesOf(Field));
  return Leaves;
}

unsigned countLanes(Type *Ty, unsigned VScale) {
  if (auto *Vector = dyn_cast<VectorType>(Ty))
    return Vector->getElementCount().getKnownMinValue() *
           (Ty->isScalableTy() ? VScale : 1);
  if (!hasFields(Ty))
    return !Ty->isVoidTy();
  unsigned Count = 0;
  for (Type *Field : fieldsOf(Ty))
    Count += countLanes(Field, VScale);
  return Count;
}

Lanes unknownValue(Type *Ty, unsigned VScale) {
  Lanes Value;
  for (Type *Leaf : leavesOf(Ty))
    Value.insert(Value.end(), countLanes(Leaf, VScale), unknownLane(Leaf));
  return Value;
}

std::optional<Lanes> constantValue(const Constant &C, unsigned VScale,
                                   const Addresses &Globals) {
  Type *Ty = C.getType();
  if (isa<UndefValue>(C))
    return unknownValue(Ty, VScale);
  const unsigned Count = countLanes(Ty, VScale);
  if (const auto *Number = dyn_cast<ConstantInt>(&C))
    return Lanes(Count, {Number->getValue()});
  if (const auto *Number = dyn_cast<ConstantFP>(&C))
    return Lanes(Count, {Number->getValueAPF().bitcastToAPInt()});
  if (const std::optional<APInt> Bytes = compat::bitsOfBytes(C))
    return Lanes(Count, {*Bytes});
  if (isa<ConstantTargetNone>(C) && hasFields(Ty))
    return Lanes(Count, {APInt::getZero(8)});
  if (isa<ConstantPointerNull>(C))
    return Lanes(Count, {APInt::getZero(64)});
  if (const auto *Global =
          Ty->isPointerTy() ? dyn_cast<GlobalVariable>(getUnderlyingObject(&C))
                            : nullptr) {
    const DataLayout &Layout = Global->getParent()->getDataLayout();
    APInt Offset(Layout.getIndexTypeSizeInBits(Ty), 0);
    if (C.stripAndAccumulateConstantOffsets(
            Layout, Offset, /*AllowNonInbounds=*/true) != Global ||
        Offset.isNegative() ||
        Offset.ugt(Layout.getTypeAllocSize(Global->getValueType())))
      return std::nullopt;
    Lane Address = Globals.lookup(Global);
    Address.Bits = Address.Bits.zext(64) + Offset.getZExtValue();
    return Lanes{Address};
  }
  if (!Ty->isVectorTy() && !Ty->isAggregateType())
    return std::nullopt;

  Lanes Value;
  for (unsigned Index = 0; Value.size() < Count; ++Index) {
    const Constant *Part = Ty->isVectorTy() && Ty->isScalableTy()
                               ? C.getSplatValue()
                               : C.getAggregateElement(Index);
    const std::optional<Lanes> Piece =
        Part ? constantValue(*Part, VScale, Globals) : std::nullopt;
    if (!Piece)
      return std::nullopt;
    append_range(Value, *Piece);
  }
  return Value;
}

Packed pack(ArrayRef<Lane> Value, Type *Ty, const DataLayout &Layout) {
  const unsigned Width = widthOf(Ty);
  const APInt Zero = APInt::getZero(Width * Value.size());
  Packed Result = {Zero, Zero};
  for (const auto &[Index, Each] : enumerate(Value)) {
    if (!Each.Known)
      continue;
    const bool IsNaN = Each.IsOpenNaN && Ty->isFPOrFPVectorTy();
    const unsigned Place =
        Width * (Layout.isBigEndian() ? Value.size() - 1 - Index : Index);
    Result.Bits.insertBits(Each.Bits.trunc(Width), Place);
    Result.Known.insertBits(
        IsNaN ? APFloat::getQNaN(Ty->getScalarType()->getFltSemantics())
                    .bitcastToAPInt()
              : APInt::getAllOnes(Width),
        Place);
  }
  return Result;
}

Lanes unpack(const Packed &Value, Type *Ty, const DataLayout &Layout) {
  const unsigned Width = widthOf(Ty);
  Lanes Result;
  for (unsigned Bit = 0; Bit < Value.Bits.getBitWidth(); Bit += Width)
    Result.push_back({Value.Bits.extractBits(Width, Bit),
                      Value.Known.extractBits(Width, Bit).isAllOnes()});
  if (Layout.isBigEndian())
    std::reverse(Result.begin(), Result.end());
  return Result;
}

/// LLVM spells every NaN alike.
static std::string spellNaN(const APFloat &Value, bool HasSign) {
  return std::string(HasSign && Value.isNegative() ? "-" : "") +
         (Value.isSignaling() ? "sNaN" : "NaN");
}

std::string describe(ArrayRef<Lane> Value, Type *Ty, bool InHex) {
  auto Spell = [&](const Lane &Each) -> std::string {
    SmallString<32> Text;
    if (!Each.Known)
      Text = "?";
    else if (Ty->isFPOrFPVectorTy() && !InHex && floatOf(Each.Bits, Ty).isNaN())
      Text = spellNaN(floatOf(Each.Bits, Ty), !Each.IsOpenNaN);
    else if (Ty->isFPOrFPVectorTy() && !InHex)
      floatOf(Each.Bits, Ty).toString(Text);
    else if (Ty->isPtrOrPtrVectorTy() || InHex)
      Each.Bits.toString(Text, 16, false, /*formatAsCLiteral=*/true);
    else
      Each.Bits.toString(Text, 10, /*Signed=*/widthOf(Ty) > 1);
    return Text.str().str();
  };
  const std::string Text = join(map_range(Value, Spell), ", ");
  return Ty->isVectorTy() ? "<" + Text + ">" : Text;
}

} // namespace lanefuzz
