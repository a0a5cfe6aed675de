#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// Compiles the same IR with other flags.
bool changeConfiguration(MutationContext &C) {
  const Flags Old =
      std::exchange(C.P.Config, C.Configs.vary(C.P.Config, C.Rng));
  // These describe the old machine.
  for (Function &F : C.P.module())
    for (const char *Name : {"target-cpu", "target-features", "tune-cpu"})
      F.removeFnAttr(Name);
  C.F.removeFnAttr(Attribute::VScaleRange);
  return C.P.Config != Old;
}

} // namespace lanefuzz
