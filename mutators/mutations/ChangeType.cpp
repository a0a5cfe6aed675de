#include "ir/Retype.h"
#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// Makes vectors of all the scalars that are numbers.
static bool vectorize(Function &F, ElementCount Lanes) {
  return retype(F, [&](Type *Ty) -> Type * {
    return Ty->isIntegerTy() || Ty->isFloatingPointTy()
               ? VectorType::get(Ty, Lanes)
               : Ty;
  });
}

/// Does the same computation on one lane, as a scalar.
bool toScalars(MutationContext &C) {
  return C.pickInstruction([](Instruction &I) {
    return I.getType()->isVectorTy();
  }) && retype(C.F, [](Type *Old) { return Old->getScalarType(); });
}

/// Does the same computation on other elements, on another number of lanes, or
/// on scalars in place of vectors and the other way round.
bool changeType(MutationContext &C) {
  const Instruction *Sample = C.pickInstruction([](Instruction &I) {
    return I.getType()->isVectorTy() || isa<BinaryOperator>(I);
  });
  if (!Sample)
    return false;
  Type *Ty = Sample->getType();
  const Machine &Target = Machine::of(C.P.Config, &C.F);
  const unsigned Draw = C.Rng.below(100);
  if (Draw >= 60 && !Ty->isVectorTy())
    return vectorize(C.F,
                     randomVector(Ty->getContext(), Domain::Any, Target, C.Rng)
                         ->getElementCount());
  if (Draw < 40 || !Ty->isVectorTy()) {
    const Domain Elements =
        Ty->isFPOrFPVectorTy() ? Domain::Float : Domain::Integer;
    Type *New = randomElement(
        Ty->getContext(), C.Rng.percent(85) ? Elements : Domain::Any, C.Rng);
    return New != Ty->getScalarType() &&
           changeElement(C.F, Ty->getScalarType(), New);
  }
  if (Draw < 46)
    return toScalars(C);
  if (Draw < 58)
    return changeLanes(C.F, [&](ElementCount Old) {
      return ElementCount::get(Old.getKnownMinValue(), !Ty->isScalableTy());
    });
  // All lengths scale alike, so that halves and bitcasts still fit.
  const unsigned Before = lanesOf(Ty),
                 After =
                     randomLanes(bitsOf(Ty), Ty->isScalableTy(), Target, C.Rng);
  return Before != After && changeLanes(C.F, [&](ElementCount Old) {
           return ElementCount::get(
               std::max(1U, Old.getKnownMinValue() * After / Before),
               Old.isScalable());
         });
}

} // namespace lanefuzz
