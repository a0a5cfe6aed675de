#include "mutators/Mutation.h"

#include "mutators/LateConstants.h"

using namespace llvm;

namespace lanefuzz {

/// Feeds an operation a constant that it learns of only after the first
/// combines.
bool makeLateConstant(MutationContext &C) {
  Use *Edge = C.pickOperand([](Use &Operand) {
    const auto *User = cast<Instruction>(Operand.getUser());
    // A constant could be a bad divisor, amount, length or index.
    return Operand->getType()->isIntOrIntVectorTy() && !User->use_empty() &&
           Operand->getType() == User->getType() &&
           (Operand.getOperandNo() == 0 ||
            (!User->isShift() && !User->isIntDivRem()));
  });
  return Edge && C.edit([&](const Workbench &Bench) {
    Value *Old = *Edge;
    Builder B(Bench, *C.F.front().getFirstInsertionPt());
    Value *Late = lateConstant(B, Old->getType());
    // An idiom that names a value twice keeps its shape.
    if (isa<Argument>(Old) && C.Rng.percent(60))
      Old->replaceAllUsesWith(Late);
    else
      Edge->set(Late);
    // Some folds are for operands that all turn out constant.
    if (C.Rng.percent(40))
      for (Use &Other : Edge->getUser()->operands())
        if (Other != Late && Other->getType() == Late->getType() &&
            acceptsAnyValue(Other))
          Other.set(constantFor(Other, C.Rng));
    // What is left of an operation on a constant often merges with its user,
    // unless it has another.
    if (auto *User = cast<Instruction>(Edge->getUser()); C.Rng.percent(80))
      Builder(Bench, *User->getParent()->getTerminator()).store(User);
    dropDeadCode(C.F);
    return true;
  });
}

} // namespace lanefuzz
