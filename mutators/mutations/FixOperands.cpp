#include "mutators/Constants.h"
#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// Makes every vector operand of one operation a constant, as inlining does,
/// and sometimes the function's other vector arguments too.
/// Some operations fold only once they are lowered, so the later phases meet
/// constants that the first would have simplified away.
bool fixOperands(MutationContext &C) {
  auto HoldsNumbers = [](const Value &V) {
    return V.getType()->isVectorTy() && !V.getType()->isPtrOrPtrVectorTy();
  };
  auto IsOpen = [&](const Use &Operand) {
    return HoldsNumbers(*Operand) && !isa<Constant>(Operand) &&
           acceptsAnyValue(Operand);
  };
  Instruction *Chosen = C.pickInstruction([&](Instruction &I) {
    return !I.use_empty() && !isa<PHINode>(I) && any_of(I.operands(), IsOpen);
  });
  return Chosen && C.edit([&](const Workbench &) {
    for (Use &Operand : make_filter_range(Chosen->operands(), IsOpen)) {
      Constant *Fixed = constantFor(Operand, C.Rng);
      if (isa<Argument>(Operand) && C.Rng.percent(50))
        Operand->replaceAllUsesWith(Fixed);
      else
        Operand.set(Fixed);
    }
    if (C.Rng.percent(35))
      for (Argument &Each : make_filter_range(C.F.args(), HoldsNumbers))
        Each.replaceAllUsesWith(interestingConstant(Each.getType(), C.Rng));
    dropDeadCode(C.F);
    return true;
  });
}

} // namespace lanefuzz
