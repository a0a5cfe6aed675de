#include "mutators/Mutation.h"
#include "mutators/Traits.h"

using namespace llvm;

namespace lanefuzz {

/// Gives a function a frame and several traits at once. Prologues go wrong
/// where those meet, and one alone seldom earns a place in the corpus.
bool shapeFrame(MutationContext &C) {
  return C.edit([&](const Workbench &Bench) {
    for ([[maybe_unused]] const unsigned Trait : seq(C.Rng.between(1, 7)))
      toggleTrait(C.F, Machine::of(C.P.Config, &C.F), C.Rng);
    return all_of(seq(C.Rng.between(1, 2)), [&](unsigned) {
      Builder B(Bench, C.pickPosition());
      return buildOperation(
          B, C.Rng.pick({runtimeOperations(), callOperations()}),
          randomVector(B.getContext(), Domain::Any, B.Target, C.Rng));
    });
  });
}

} // namespace lanefuzz
