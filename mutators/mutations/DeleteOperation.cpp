#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// Removes an operation, with all that only it needed.
bool deleteOperation(MutationContext &C) {
  Instruction *Old = C.pickInstruction([](Instruction &I) {
    return !I.isTerminator() &&
           (I.getType()->isVoidTy() || isDataType(I.getType()));
  });
  return Old && C.edit([&](const Workbench &Bench) {
    if (!Old->use_empty()) {
      const auto Same = find_if(Old->operand_values(), [&](Value *V) {
        return V->getType() == Old->getType();
      });
      const bool Bypass = Same != Old->value_op_end() &&
                          !isa<PHINode, CallBase>(Old) && C.Rng.percent(60);
      Old->replaceAllUsesWith(
          Bypass ? *Same : Bench.Editor.addArgument(Old->getType()));
    }
    Old->eraseFromParent();
    dropDeadCode(C.F);
    return C.F.getInstructionCount() > 1;
  });
}

} // namespace lanefuzz
