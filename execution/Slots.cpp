#include "execution/Slots.h"

#include "execution/reference/Lanes.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace lanefuzz {

Type *storedAs(Type *Ty) {
  return Ty->isIntOrIntVectorTy() ? Ty->getWithNewBitWidth(std::max<unsigned>(
                                        8, PowerOf2Ceil(widthOf(Ty))))
                                  : Ty;
}

Value *loadAsBytes(IRBuilderBase &B, Type *Ty, NextSlot Slot) {
  if (!Ty->isAggregateType())
    return B.CreateTrunc(
        B.CreateAlignedLoad(storedAs(Ty), Slot(storedAs(Ty)), SlotAlignment),
        Ty);
  Value *Whole = PoisonValue::get(Ty);
  for (const auto &[Index, Field] : enumerate(fieldsOf(Ty)))
    Whole = B.CreateInsertValue(Whole, loadAsBytes(B, Field, Slot), Index);
  return Whole;
}

void storeAsBytes(IRBuilderBase &B, Value *V, NextSlot Slot) {
  Type *Ty = V->getType();
  if (Ty->isAggregateType())
    for (const unsigned Field : seq(fieldsOf(Ty).size()))
      storeAsBytes(B, B.CreateExtractValue(V, Field), Slot);
  else if (!Ty->isVoidTy())
    B.CreateAlignedStore(B.CreateZExt(V, storedAs(Ty)), Slot(storedAs(Ty)),
                         SlotAlignment);
}

} // namespace lanefuzz
