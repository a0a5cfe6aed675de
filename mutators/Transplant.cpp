#include "mutators/Transplant.h"

#include "ir/ExpressionCopy.h"
#include "ir/LoneOperation.h"

using namespace llvm;

namespace lanefuzz {

static bool isTransplanted(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return !isa<PHINode, AllocaInst>(I) && !I.isTerminator() && !I.isEHPad() &&
         (!Call || Call->getCalledFunction());
}

Value *transplant(Builder &B, Value *Root, unsigned Depth,
                  function_ref<Value *(Type *)> Leaf) {
  auto Place = [&](Instruction &I) {
    return B.Insert(cloneInto(B.module(), I));
  };
  return ExpressionCopy{isTransplanted, Leaf, Place}.copy(Root, Depth);
}

} // namespace lanefuzz
