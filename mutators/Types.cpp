#include "mutators/Types.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace lanefuzz {

bool isIn(Domain Elements, Type *Ty) {
  if (Elements == Domain::Any)
    return true;
  return Elements == Domain::Integer ? Ty->isIntOrIntVectorTy()
                                     : Ty->isFPOrFPVectorTy();
}

Type *randomElement(LLVMContext &Context, Domain Elements, Random &Rng) {
  struct Row {
    Type::TypeID Kind;
    unsigned Bits;
    double Weight;
  };
  static constexpr Row Rows[] = {
      {Type::IntegerTyID, 1, 7},   {Type::IntegerTyID, 8, 14},
      {Type::IntegerTyID, 16, 14}, {Type::IntegerTyID, 32, 15},
      {Type::IntegerTyID, 64, 13}, {Type::IntegerTyID, 128, 1},
      {Type::IntegerTyID, 0, 2},   {Type::HalfTyID, 0, 8},
      {Type::BFloatTyID, 0, 5},    {Type::FloatTyID, 0, 9},
      {Type::DoubleTyID, 0, 8},    {Type::FP128TyID, 0, 0.7},
      {Type::PointerTyID, 0, 2}};
  for (;;) {
    const Row &Picked = Rng.pickWeighted(Rows);
    Type *Element = nullptr;
    if (Picked.Kind == Type::IntegerTyID)
      Element = Type::getIntNTy(
          Context,
          Picked.Bits ? Picked.Bits : Rng.pick({2, 4, 7, 12, 24, 33, 48}));
    else if (Picked.Kind == Type::PointerTyID)
      Element = PointerType::get(Context, 0);
    else
      Element = Type::getPrimitiveType(Context, Picked.Kind);
    if (isIn(Elements, Element))
      return Element;
  }
}

unsigned randomLanes(unsigned ElementBits, bool Scalable, const Machine &Target,
                     Random &Rng) {
  if (Rng.percent(Scalable ? 4 : 12))
    return Scalable ? Rng.pick({3, 6, 12})
                    : Rng.pick({3, 3, 3, 5, 6, 7, 9, 12, 15, 17, 24});
  // RISC-V splits only what overflows a group of eight registers.
  if (Target.isRiscv() && ElementBits >= 32 && Rng.percent(8))
    return (Scalable ? 1024 : 2048) / PowerOf2Ceil(ElementBits);
  if (ElementBits == 1 || Rng.percent(40))
    return Rng.pick(
        {1, 1, 2, 2, 2, 4, 4, 4, 8, 8, 8, 16, 16, 32, Rng.pick({32, 64})});
  const unsigned RegisterBits =
      Scalable && !Target.isRiscv() ? 128 : Rng.pick({64, 128, 128, 256});
  return std::max<unsigned>(1, RegisterBits / PowerOf2Ceil(ElementBits));
}

VectorType *randomVector(LLVMContext &Context, Domain Elements,
                         const Machine &Target, Random &Rng) {
  for (;;) {
    const bool Scalable =
        Target.hasScalableVectors() && Rng.percent(Target.isRiscv() ? 50 : 65);
    Type *Element = randomElement(Context, Elements, Rng);
    auto *Ty = VectorType::get(
        Element, randomLanes(bitsOf(Element), Scalable, Target, Rng), Scalable);
    if (Target.supports(Ty))
      return Ty;
  }
}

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

bool isOrdinary(Type *Ty) {
  if (Ty->isVectorTy())
    return isPowerOf2_32(lanesOf(Ty)) &&
           is_contained({1U, 8U, 16U, 32U, 64U}, bitsOf(Ty));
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

Type *findUnsupportedType(const Function &F, const Machine &Target) {
  Type *Found = nullptr;
  auto Check = [&](Type *Ty) {
    if (!Found && !Target.supports(Ty))
      Found = Ty;
  };
  for_each(F.getFunctionType()->subtypes(), Check);
  for (const Instruction &I : instructions(F))
    forEachType(I, Check);
  return Found;
}

std::string nameOf(const Type *Ty) {
  std::string Name;
  raw_string_ostream(Name) << *Ty;
  return Name;
}

} // namespace lanefuzz
