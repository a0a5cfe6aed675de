#include "mutators/Mutation.h"

#include "mutators/Conditions.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace lanefuzz {

/// Changes a value on one side of a branch or on both, and merges the two with
/// a phi.
bool addBranch(MutationContext &C) {
  Use *Edge = C.pickVectorOperand();
  return Edge && C.edit([&](const Workbench &Bench) {
    auto *User = cast<Instruction>(Edge->getUser());
    auto *Ty = cast<VectorType>(Edge->get()->getType());
    Builder Before(Bench, *User);
    BasicBlock *Then = nullptr, *Else = nullptr, *Head = User->getParent();
    SplitBlockAndInsertIfThenElse(
        branchCondition(Before, Ty), User->getIterator(), &Then,
        C.Rng.percent(30) ? &Else : nullptr, false, false,
        C.Rng.percent(25) ? MDBuilder(Ty->getContext())
                                .createBranchWeights(C.Rng.pick({1, 2000}), 40)
                          : nullptr);

    PHINode *Merged = PHINode::Create(Ty, 2, "", User->getParent()->begin());
    if (!Else)
      Merged->addIncoming(*Edge, Head);
    for (BasicBlock *Side : {Then, Else}) {
      if (!Side)
        continue;
      Builder B(Bench, *Side->getTerminator());
      B.prefer(*Edge);
      Value *Changed = buildOperation(B, pickOperationTable(C.Rng), Ty);
      Changed = Changed ? B.convert(Changed, Ty) : nullptr;
      if (!Changed)
        return false;
      Merged->addIncoming(Changed, Side);
    }
    Edge->set(Merged);
    return true;
  });
}

} // namespace lanefuzz
