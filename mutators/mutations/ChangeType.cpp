#include "ir/Retype.h"
#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// Does the same computation on other elements or another number of lanes.
bool changeType(MutationContext &C) {
  const Instruction *Sample = C.pickInstruction([](Instruction &I) {
    return I.getType()->isVectorTy() || isa<BinaryOperator>(I);
  });
  if (!Sample)
    return false;
  Type *Ty = Sample->getType();
  const Machine &Target = Machine::of(C.P.Config, &C.F);
  const unsigned Draw = C.Rng.below(100);
  if (Draw < 45 || !Ty->isVectorTy()) {
    const Domain Elements =
        Ty->isFPOrFPVectorTy() ? Domain::Float : Domain::Integer;
    Type *New = randomElement(
        Ty->getContext(), C.Rng.percent(85) ? Elements : Domain::Any, C.Rng);
    return New != Ty->getScalarType() &&
           changeElement(C.F, Ty->getScalarType(), New);
  }
  if (Draw < 55)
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
