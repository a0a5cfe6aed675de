#include "mutators/Mutation.h"

#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanefuzz {

/// Copies a function and optimises for size, so that the outliner has
/// something to share.
bool repeatFunction(MutationContext &C) {
  if (C.F.hasOptNone() || C.P.module().getFunction("copy"))
    return false;
  C.F.addFnAttr(Attribute::MinSize);
  for ([[maybe_unused]] const unsigned Copy : seq(C.Rng.between(1, 2))) {
    ValueToValueMapTy Values;
    CloneFunction(&C.F, Values)->setName("copy");
  }
  return true;
}

} // namespace lanefuzz
