#include "mutators/Mutation.h"

#include "mutators/TargetIntrinsics.h"

using namespace llvm;

namespace lanefuzz {

/// Adds a guess at a target intrinsic, on a machine that has most.
bool guessIntrinsic(MutationContext &C) {
  C.P.Config = C.Configs.pickRich(C.Rng);
  return C.edit([&](const Workbench &Bench) {
    Builder B(Bench, C.F.front().front());
    return B.Intrinsics.guess(B, Intrinsic::not_intrinsic) != nullptr;
  });
}

} // namespace lanefuzz
