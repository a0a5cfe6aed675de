#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// Computes a value in another way, from the same operands where they fit.
bool replaceOperation(MutationContext &C) {
  Instruction *Old = C.pickInstruction([](Instruction &I) {
    return I.getType()->isVectorTy() && !isa<PHINode>(I) && !I.isTerminator();
  });
  return Old && C.edit([&](const Workbench &Bench) {
    Builder B(Bench, *Old);
    auto *Ty = cast<VectorType>(Old->getType());
    for (Value *Operand : Old->operand_values())
      if (Operand->getType()->isVectorTy())
        B.prefer(Operand);
    Value *Result = buildOperation(B, pickOperationTable(C.Rng), Ty);
    Result = Result ? B.convert(Result, Ty) : nullptr;
    if (!Result)
      return false;
    Old->replaceAllUsesWith(Result);
    Old->eraseFromParent();
    dropDeadCode(C.F);
    return true;
  });
}

} // namespace lanefuzz
