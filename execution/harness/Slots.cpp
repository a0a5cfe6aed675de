#include "execution/harness/Slots.h"

#include "compat/Ir.h"
#include "execution/reference/Lanes.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace lanefuzz {

Type *storedAs(Type *Ty) {
  return Ty->isIntOrIntVectorTy() ? Ty->getWithNewBitWidth(std::max<unsigned>(
                                        8, PowerOf2Ceil(widthOf(Ty))))
                                  : Ty;
}

Type *carrierOf(Type *Ty, const Machine &Target) {
  Type *Stored = storedAs(Ty);
  if (!Ty->isIntOrIntVectorTy() || widthOf(Stored) >= Target.pointerBits())
    return Stored;
  const unsigned Count = countLanes(Ty, 1);
  unsigned Bits = 0;
  if (!Ty->isVectorTy() || (!Target.family().HasVectors(Target) && Count <= 8))
    Bits = Target.pointerBits();
  else if (isPowerOf2_32(Count) && !Target.family().FitsRegister(Ty) &&
           (widthOf(Ty) > 1 || !Ty->isScalableTy()))
    Bits =
        (Ty->isScalableTy() ? Target.backend().Scalable.LegalBits : 64) / Count;
  return Ty->getWithNewBitWidth(
      std::clamp(Bits, widthOf(Stored), Target.pointerBits()));
}

/// Calls the intrinsic that \p Name picks among those for tuples.
static Value *onTuple(IRBuilderBase &B, StringRef SegmentAccesses::*Name,
                      ArrayRef<Type *> Overloads, ArrayRef<Value *> Arguments) {
  Module &M = *B.GetInsertBlock()->getModule();
  const Backend &Owner = *findBackend(Triple(M.getTargetTriple()));
  const Intrinsic::ID ID = compat::findIntrinsic(
      (Owner.Families.front().Intrinsics.Prefix + Owner.Segments.*Name).str());
  return B.CreateCall(compat::declareIntrinsic(M, ID, Overloads), Arguments);
}

Value *loadAsBytes(IRBuilderBase &B, Type *Ty, NextSlot Slot,
                   const Machine *Target) {
  if (!hasFields(Ty)) {
    Type *Stored = Target ? carrierOf(Ty, *Target) : storedAs(Ty);
    // Any other load would be narrowed.
    return B.CreateTrunc(
        B.CreateAlignedLoad(Stored, Slot(Stored), SlotAlignment,
                            /*isVolatile=*/Target && Stored != Ty),
        Ty);
  }
  Value *Whole = PoisonValue::get(Ty);
  for (const auto &[Index, Field] : enumerate(fieldsOf(Ty))) {
    Value *Part = loadAsBytes(B, Field, Slot, Target);
    Whole = Ty->isAggregateType()
                ? B.CreateInsertValue(Whole, Part, Index)
                : onTuple(B, &SegmentAccesses::Insert, {Ty, Field},
                          {Whole, Part, B.getInt32(Index)});
  }
  return Whole;
}

void storeAsBytes(IRBuilderBase &B, Value *V, NextSlot Slot) {
  Type *Ty = V->getType();
  if (hasFields(Ty))
    for (const auto &[Index, Field] : enumerate(fieldsOf(Ty)))
      storeAsBytes(B,
                   Ty->isAggregateType()
                       ? B.CreateExtractValue(V, Index)
                       : onTuple(B, &SegmentAccesses::Extract, {Field, Ty},
                                 {V, B.getInt32(Index)}),
                   Slot);
  else if (!Ty->isVoidTy())
    B.CreateAlignedStore(B.CreateZExt(V, storedAs(Ty)), Slot(storedAs(Ty)),
                         SlotAlignment);
}

Type *promisedType(Type *Ty, AttributeSet Given, const DataLayout &Layout) {
  return Ty->isIntegerTy() && widthOf(Ty) < Layout.getPointerSizeInBits() &&
                 (Given.hasAttribute(Attribute::SExt) ||
                  Given.hasAttribute(Attribute::ZExt))
             ? Layout.getIntPtrType(Ty->getContext())
             : Ty;
}

Value *extendedAsPromised(IRBuilderBase &B, Value *V, AttributeSet Given) {
  Type *Wide = promisedType(V->getType(), Given,
                            B.GetInsertBlock()->getModule()->getDataLayout());
  return Wide == V->getType()
             ? V
             : B.CreateIntCast(V, Wide, Given.hasAttribute(Attribute::SExt));
}

} // namespace lanefuzz
