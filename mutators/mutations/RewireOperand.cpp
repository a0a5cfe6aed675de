#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// Feeds an operation another value.
bool rewireOperand(MutationContext &C) {
  Use *Edge = C.pickOperand([](Use &Operand) {
    return !Operand->getType()->isPointerTy() || isa<Argument>(Operand);
  });
  return Edge && C.edit([&](const Workbench &Bench) {
    auto *User = cast<Instruction>(Edge->getUser());
    Builder B(Bench, *User);
    const bool MayBeConstant = Edge->get()->getType()->isVectorTy() &&
                               !User->isIntDivRem() && !User->isShift();
    Value *New = MayBeConstant ? B.operand(Edge->get()->getType())
                               : B.variable(Edge->get()->getType());
    if (New == Edge->get())
      return false;
    Edge->set(New);
    if (C.Rng.percent(70))
      dropDeadCode(C.F);
    return true;
  });
}

} // namespace lanefuzz
