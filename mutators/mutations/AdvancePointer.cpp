#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// Moves a pointer past what an access through it touches, as a loop does.
/// Backends fold that into the access.
bool advancePointer(MutationContext &C) {
  Use *Edge = C.pickOperand([](Use &Operand) {
    return Operand->getType()->isPointerTy() &&
           cast<Instruction>(Operand.getUser())->mayReadOrWriteMemory();
  });
  return Edge && C.edit([&](const Workbench &Bench) {
    auto *Access = cast<Instruction>(Edge->getUser());
    SmallVector<Type *> Moved(Access->getType()->subtypes());
    if (!Access->getType()->isStructTy())
      Moved = {Access->getType()};
    if (Access->getType()->isVoidTy()) {
      Moved.clear();
      for (const Value *Each : Access->operand_values())
        if (Each->getType() == Access->getOperand(0)->getType())
          Moved.push_back(Each->getType());
    }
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
