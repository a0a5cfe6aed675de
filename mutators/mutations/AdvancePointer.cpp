#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// What it loads or, if it has no result, its operands that are like the first.
static SmallVector<Type *> typesMovedBy(const Instruction &Access) {
  Type *Result = Access.getType();
  if (Result->isStructTy())
    return to_vector(Result->subtypes());
  if (!Result->isVoidTy())
    return {Result};
  SmallVector<Type *> Stored;
  for (const Value *Each : Access.operand_values())
    if (Each->getType() == Access.getOperand(0)->getType())
      Stored.push_back(Each->getType());
  return Stored;
}

/// Moves a pointer past what an access through it touches, as a loop does.
/// Backends fold that into the access.
bool advancePointer(MutationContext &C) {
  Use *Edge = C.pickOperand([](Use &Operand) {
    return Operand->getType()->isPointerTy() &&
           cast<Instruction>(Operand.getUser())->mayReadOrWriteMemory();
  });
  return Edge && C.edit([&](const Workbench &Bench) {
    auto *Access = cast<Instruction>(Edge->getUser());
    const SmallVector<Type *> Moved = typesMovedBy(*Access);
    if (Moved.empty() || !Moved.front()->isSized())
      return false;
    Builder B(Bench, *Access);
    // Some accesses move one lane of each vector.
    Value *Next = B.CreateGEP(
        C.Rng.percent(70) ? Moved.front() : Moved.front()->getScalarType(),
        *Edge,
        C.Rng.percent(70) ? B.getInt64(Moved.size())
                          : B.variable(B.getInt64Ty()));
    Builder(Bench, *Access->getParent()->getTerminator()).store(Next);
    if (C.Rng.percent(20))
      Edge->set(Next);
    return true;
  });
}

} // namespace lanefuzz
