#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// The smallest vscale that \p Target promises.
static unsigned minimumVScale(const Machine &Target) {
  unsigned Bits = 64;
  while (Target.isRiscv() && Target.has("zvl" + std::to_string(2 * Bits) + "b"))
    Bits *= 2;
  return Bits / 64;
}

/// Tells the backend the vector length, how to lay out the frame, or what to
/// optimise for.
bool changeAttributes(MutationContext &C) {
  const Machine &Target = Machine::of(C.P.Config, &C.F);
  if (Target.hasScalableVectors() && C.Rng.percent(70)) {
    const unsigned Least = minimumVScale(Target) << C.Rng.below(3);
    const unsigned Most = C.Rng.percent(60)  ? Least
                          : Target.isRiscv() ? 1024
                                             : 16;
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
