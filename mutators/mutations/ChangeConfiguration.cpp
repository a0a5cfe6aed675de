#include "mutators/Mutation.h"
#include "mutators/Traits.h"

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

} // namespace lanefuzz
