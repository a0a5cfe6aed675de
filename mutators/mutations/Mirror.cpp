#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// Copies \p V and the \p Depth instructions behind it, on other inputs.
static Value *twinOf(Builder &B, Value *V, unsigned Depth) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == 0 || isa<PHINode, AllocaInst>(I) || I->isTerminator() ||
      I->isEHPad())
    return B.variable(V->getType());
  Instruction *Twin = I->clone();
  bool IsFirst = true;
  for (const Use &Operand : I->operands())
    if (!isa<Constant>(Operand) && acceptsAnyValue(Operand) &&
        (std::exchange(IsFirst, false) || B.Rng.percent(50)))
      Twin->setOperand(Operand.getOperandNo(), twinOf(B, Operand, Depth - 1));
  return B.Insert(Twin);
}

/// Makes an operand the same way as another operand of its user, or as that
/// user itself. Many combines match f(a) with f(b), or f(f(a)).
bool mirror(MutationContext &C) {
  Use *Edge = C.pickOperand([](Use &Operand) {
    return !Operand->getType()->isPointerTy() &&
           !cast<Instruction>(Operand.getUser())->isTerminator();
  });
  if (!Edge)
    return false;
  auto *User = cast<Instruction>(Edge->getUser());
  SmallVector<Value *> Models;
  for (Value *Each : User->operand_values())
    if (Each != *Edge && isa<Instruction>(Each) &&
        Each->getType() == Edge->get()->getType())
      Models.append(2, Each);
  if (User->getType() == Edge->get()->getType())
    Models.push_back(User);
  return !Models.empty() && C.edit([&](const Workbench &Bench) {
    Builder B(Bench, *User);
    Value *Model = C.Rng.pick(Models);
    if (Model == User || C.Rng.percent(30))
      B.prefer(*Edge);
    Edge->set(twinOf(B, Model, Model == User ? 1 : C.Rng.between(1, 3)));
    dropDeadCode(C.F);
    return true;
  });
}

} // namespace lanefuzz
