#include "mutators/Types.h"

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

VectorType *movedInto(Domain Elements, VectorType *Ty, Random &Rng) {
  return isIn(Elements, Ty)
             ? Ty
             : withElement(Ty, randomElement(Ty->getContext(), Elements, Rng));
}

unsigned randomLanes(unsigned ElementBits, bool Scalable, const Machine &Target,
                     Random &Rng) {
  if (Rng.percent(Scalable ? 4 : 12))
    return Scalable ? Rng.pick({3, 6, 12})
                    : Rng.pick({3, 3, 3, 5, 6, 7, 9, 12, 15, 17, 24});
  const ScalableVectors &Unit = Target.backend().Scalable;
  if (Unit.SplitBits && ElementBits >= 32 && Rng.percent(8))
    return Unit.SplitBits * (Scalable ? 1 : 2) / PowerOf2Ceil(ElementBits);
  if (ElementBits == 1 || Rng.percent(40))
    return Rng.pick(
        {1, 1, 2, 2, 2, 4, 4, 4, 8, 8, 8, 16, 16, 32, Rng.pick({32, 64})});
  const unsigned RegisterBits = Scalable && Unit.LegalBits
                                    ? Unit.LegalBits
                                    : Rng.pick({64, 128, 128, 256});
  return std::max<unsigned>(1, RegisterBits / PowerOf2Ceil(ElementBits));
}

VectorType *randomVector(LLVMContext &Context, Domain Elements,
                         const Machine &Target, Random &Rng) {
  for (;;) {
    const bool Scalable = Target.hasScalableVectors() &&
                          Rng.percent(Target.backend().Scalable.Percent);
    Type *Element = randomElement(Context, Elements, Rng);
    auto *Ty = VectorType::get(
        Element, randomLanes(bitsOf(Element), Scalable, Target, Rng), Scalable);
    if (Target.supports(Ty))
      return Ty;
  }
}

} // namespace lanefuzz
