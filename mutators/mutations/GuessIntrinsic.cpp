#include "mutators/Mutation.h"

#include "mutators/TargetIntrinsics.h"

using namespace llvm;

namespace lanefuzz {

/// Starts afresh with a guess at a target intrinsic, on a machine that has
/// most.
bool guessIntrinsic(MutationContext &C) {
  C.P.Config = C.Configs.pickRich(C.Rng);
  Program Fresh = C.P.emptySibling();
  Fresh.Origin.clear();
  C.P = std::move(Fresh);
  MutationContext Empty = {
      C.P,          FunctionEditor::createEmpty(C.P.module()),
      C.Rng,        C.Configs,
      C.Intrinsics, nullptr};
  return Empty.edit([&](const Workbench &Bench) {
    Builder B(Bench, Empty.F.front().front());
    return B.Intrinsics.guess(B, Intrinsic::not_intrinsic) != nullptr;
  });
}

} // namespace lanefuzz
