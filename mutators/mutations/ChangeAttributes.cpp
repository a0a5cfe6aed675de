#include "mutators/Mutation.h"
#include "mutators/Traits.h"

using namespace llvm;

namespace lanefuzz {

/// Tells the backend the vector length, how to lay out a frame or to pass
/// arguments, or what to optimise for.
bool changeAttributes(MutationContext &C) {
  const Machine &Target = Machine::of(C.P.Config, &C.F);
  if (Target.hasScalableVectors() && C.Rng.percent(40)) {
    const ScalableVectors &Unit = Target.backend().Scalable;
    const unsigned Least = Unit.LeastBits(Target) / Unit.GranuleBits
                           << C.Rng.below(3);
    const unsigned Most = C.Rng.percent(60) ? Least : Unit.MaxVScale;
    C.F.addFnAttr(
        Attribute::getWithVScaleRangeArgs(C.F.getContext(), Least, Most));
    return true;
  }
  SmallVector<Function *> Functions = {&C.F};
  for (Function &Each : C.P.module())
    if (Each.isDeclaration() && !Each.isIntrinsic())
      Functions.push_back(&Each);
  Function &Chosen = *C.Rng.pick(Functions);
  if (C.Rng.percent(20) && !Chosen.hasAddressTaken())
    setConvention(Chosen, C.Rng.pick(Target.backend().Around.Conventions));
  else
    toggleTrait(Chosen, Target, C.Rng);
  return true;
}

} // namespace lanefuzz
