#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// Tells the backend the vector length, how to lay out the frame, or what to
/// optimise for.
bool changeAttributes(MutationContext &C) {
  const Machine &Target = Machine::of(C.P.Config, &C.F);
  if (Target.hasScalableVectors() && C.Rng.percent(70)) {
    const ScalableVectors &Unit = Target.backend().Scalable;
    const unsigned Least = Unit.LeastBits(Target) / Unit.GranuleBits
                           << C.Rng.below(3);
    const unsigned Most = C.Rng.percent(60) ? Least : Unit.MaxVScale;
    C.F.addFnAttr(
        Attribute::getWithVScaleRangeArgs(C.F.getContext(), Least, Most));
    return true;
  }
  if (C.Rng.percent(35)) {
    const auto [Name, Value] = C.Rng.pick<std::pair<StringRef, StringRef>>(
        {{"frame-pointer", "all"},
         {"probe-stack", "inline-asm"},
         {"reciprocal-estimates", "all"}});
    C.F.addFnAttr(Name, Value);
    return true;
  }
  const Attribute::AttrKind Kind = C.Rng.pick(
      {Attribute::OptimizeForSize, Attribute::MinSize, Attribute::NoUnwind});
  if (C.F.hasFnAttribute(Kind))
    C.F.removeFnAttr(Kind);
  else
    C.F.addFnAttr(Kind);
  return true;
}

} // namespace lanefuzz
