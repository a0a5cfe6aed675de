#include "support/VectorTypes.h"

#include "llvm/IR/Instructions.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace lanefuzz {

unsigned lanesOf(Type *Vector) {
  return cast<VectorType>(Vector)->getElementCount().getKnownMinValue();
}

unsigned bitsOf(Type *Ty) {
  return Ty->isPtrOrPtrVectorTy() ? 64 : Ty->getScalarSizeInBits();
}

VectorType *withLanes(VectorType *Ty, unsigned Lanes) {
  return VectorType::get(Ty->getElementType(), std::max(Lanes, 1U),
                         Ty->isScalableTy());
}

VectorType *withElement(VectorType *Ty, Type *Element) {
  return VectorType::get(Element, Ty);
}

VectorType *withIntegers(VectorType *Ty, unsigned Bits) {
  return withElement(Ty, Type::getIntNTy(Ty->getContext(), Bits));
}

VectorType *withBits(VectorType *Ty, unsigned Bits) {
  if (Ty->isIntOrIntVectorTy())
    return Bits >= 1 && Bits <= 128 ? withIntegers(Ty, Bits) : nullptr;
  LLVMContext &Context = Ty->getContext();
  if (Ty->isFPOrFPVectorTy())
    for (Type *Float : {Type::getHalfTy(Context), Type::getFloatTy(Context),
                        Type::getDoubleTy(Context), Type::getFP128Ty(Context)})
      if (bitsOf(Float) == Bits)
        return withElement(Ty, Float);
  return nullptr;
}

bool hasMachineWidth(Type *Ty) {
  return is_contained({8U, 16U, 32U, 64U}, bitsOf(Ty));
}

bool isOrdinary(Type *Ty) {
  if (Ty->isVectorTy())
    return isPowerOf2_32(lanesOf(Ty)) &&
           (bitsOf(Ty) == 1 || hasMachineWidth(Ty));
  if (Ty->isIntegerTy())
    return isPowerOf2_32(bitsOf(Ty));
  return all_of(Ty->subtypes(), isOrdinary);
}

void forEachType(const Instruction &I, function_ref<void(Type *)> Visit) {
  Visit(I.getType());
  for (const Value *Operand : I.operand_values())
    Visit(Operand->getType());
  if (const auto *Slot = dyn_cast<AllocaInst>(&I))
    Visit(Slot->getAllocatedType());
}

std::string nameOf(const Type *Ty) {
  std::string Name;
  raw_string_ostream(Name) << *Ty;
  return Name;
}

} // namespace lanefuzz
