// Mutations of flags and attributes.

#include "mutators/Traits.h"
#include "mutators/mutate/Mutations.h"

using namespace llvm;

namespace lanefuzz {

/// Compiles the same IR with other flags.
bool changeConfiguration(MutationContext &C) {
  const Flags Old =
      std::exchange(C.P.Config, C.Configs.vary(C.P.Config, C.Rng));
  // Constraints name the registers of one architecture.
  if (&backendOf(C.P.Config) != &backendOf(Old) &&
      C.pickInstruction([](Instruction &I) {
        return isa<CallBase>(I) && cast<CallBase>(I).isInlineAsm();
      }))
    return false;
  // These describe the old machine.
  if (&backendOf(C.P.Config) != &backendOf(Old))
    dropTraits(C.P.module(), backendOf(Old));
  for (Function &F : C.P.module())
    for (const char *Name : {"target-cpu", "target-features", "tune-cpu"})
      F.removeFnAttr(Name);
  C.F.removeFnAttr(Attribute::VScaleRange);
  return C.P.Config != Old;
}

/// Promises that an integer arrives or leaves extended, as those of C do.
static bool extendInteger(MutationContext &C) {
  const unsigned Index = C.Rng.below(C.F.arg_size() + 1);
  if (!C.F.getFunctionType()->getContainedType(Index)->isIntegerTy())
    return false;
  C.F.addAttributeAtIndex(
      Index, Attribute::get(C.F.getContext(),
                            C.Rng.pick({Attribute::SExt, Attribute::ZExt})));
  return true;
}

/// Tells the backend the vector length, how to lay out a frame or to pass
/// arguments, or what to optimise for.
bool changeAttributes(MutationContext &C) {
  const Machine &Target = Machine::of(C.P.Config, &C.F);
  if (Target.hasScalableVectors() && C.Rng.percent(25)) {
    const ScalableVectors &Unit = Target.backend().Scalable;
    const unsigned Least = Unit.LeastBits(Target) / Unit.GranuleBits
                           << C.Rng.below(3);
    const unsigned Most = C.Rng.percent(60) ? Least : Unit.MaxVScale;
    C.F.addFnAttr(
        Attribute::getWithVScaleRangeArgs(C.F.getContext(), Least, Most));
    return true;
  }
  if (C.Rng.percent(30) && extendInteger(C))
    return true;
  if (C.Rng.percent(25)) {
    const std::vector<std::string> Cpus = knownCpus(Target.triple());
    C.F.addFnAttr("tune-cpu", C.Rng.pick(Cpus));
    return true;
  }
  SmallVector<Function *> Functions = {&C.F};
  for (Function &Each : C.P.module())
    if (Each.isDeclaration() && !Each.isIntrinsic())
      Functions.push_back(&Each);
  Function &Chosen = *C.Rng.pick(Functions);
  if (C.Rng.percent(20) && !Chosen.hasAddressTaken())
    setConvention(Chosen, C.Rng.pick(Target.backend().FromClang.Conventions));
  else
    toggleTrait(Chosen, Target, C.Rng);
  return true;
}

} // namespace lanefuzz
