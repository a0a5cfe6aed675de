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

Type *ElementKind::in(LLVMContext &Context) const {
  if (Kind == Type::PointerTyID)
    return PointerType::get(Context, 0);
  return Bits ? Type::getIntNTy(Context, Bits)
              : Type::getPrimitiveType(Context, Kind);
}

Type *randomElement(LLVMContext &Context, Domain Elements, Random &Rng) {
  // The integer without a width stands for the odd ones.
  static constexpr ElementKind Rows[] = {
      {7, Type::IntegerTyID, 1},   {14, Type::IntegerTyID, 8},
      {14, Type::IntegerTyID, 16}, {15, Type::IntegerTyID, 32},
      {13, Type::IntegerTyID, 64}, {1, Type::IntegerTyID, 128},
      {2, Type::IntegerTyID},      {8, Type::HalfTyID},
      {5, Type::BFloatTyID},       {9, Type::FloatTyID},
      {8, Type::DoubleTyID},       {0.7, Type::FP128TyID},
      {2, Type::PointerTyID}};
  for (;;) {
    ElementKind Picked = Rng.pickWeighted(Rows);
    if (Picked.Kind == Type::IntegerTyID && !Picked.Bits)
      Picked.Bits = Rng.pick({2, 4, 7, 12, 24, 33, 48});
    if (Type *Element = Picked.in(Context); isIn(Elements, Element))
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
