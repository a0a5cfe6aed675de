#include "mutators/Mutation.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

/// Stores one intermediate vector, or all of them. Most combines ask whether a
/// value has one use, and must leave it intact if it has more.
bool addUse(MutationContext &C) {
  auto IsIntermediate = [](Instruction &I) {
    return I.getType()->isVectorTy() && !I.isTerminator() && I.hasOneUse() &&
           !isa<StoreInst, ReturnInst>(I.user_back());
  };
  Instruction *Chosen = C.pickInstruction(IsIntermediate);
  const bool TakesAll = C.Rng.percent(30);
  return Chosen && C.edit([&](const Workbench &Bench) {
    SmallVector<Instruction *> Stored;
    for (Instruction &I : instructions(C.F))
      if (&I == Chosen || (TakesAll && IsIntermediate(I)))
        Stored.push_back(&I);
    for (Instruction *I : Stored)
      Builder(Bench, *I->getParent()->getTerminator()).store(I);
    return true;
  });
}

} // namespace lanefuzz
