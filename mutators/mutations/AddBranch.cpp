#include "mutators/Mutation.h"

#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace lanefuzz {

/// Changes a vector on one side of a branch, and merges the two with a phi.
bool addBranch(MutationContext &C) {
  Use *Edge = C.pickVectorOperand();
  return Edge && C.edit([&](const Workbench &Bench) {
    auto *User = cast<Instruction>(Edge->getUser());
    auto *Ty = cast<VectorType>(Edge->get()->getType());
    BasicBlock *Head = User->getParent();
    Builder Before(Bench, *User);
    Value *Condition = C.Rng.percent(30)
                           ? Before.CreateOrReduce(Before.mask(Ty))
                           : Before.variable(Before.getInt1Ty());
    Instruction *Then =
        SplitBlockAndInsertIfThen(Condition, User->getIterator(), false);

    Builder B(Bench, *Then);
    B.prefer(*Edge);
    Value *Changed = buildOperation(B, pickOperationTable(C.Rng), Ty);
    Changed = Changed ? B.convert(Changed, Ty) : nullptr;
    if (!Changed)
      return false;
    PHINode *Merged = PHINode::Create(Ty, 2, "", User->getParent()->begin());
    Merged->addIncoming(*Edge, Head);
    Merged->addIncoming(Changed, Then->getParent());
    Edge->set(Merged);
    return true;
  });
}

} // namespace lanefuzz
