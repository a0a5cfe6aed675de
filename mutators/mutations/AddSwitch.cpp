#include "mutators/Mutation.h"

#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace lanefuzz {

/// Chooses a vector by a switch, whose cases may suit a table, a bit test or a
/// search.
bool addSwitch(MutationContext &C) {
  Use *Edge = C.pickVectorOperand();
  return Edge && C.edit([&](const Workbench &Bench) {
    auto *User = cast<Instruction>(Edge->getUser());
    Type *Ty = Edge->get()->getType();
    Builder B(Bench, *User);
    IntegerType *Key = B.getIntNTy(C.Rng.pick({8, 32, 64}));
    Value *Selector = B.variable(Key);
    SmallVector<Value *> Choices(C.Rng.between(1, 6));
    for (Value *&Choice : Choices)
      Choice = B.operand(Ty);

    BasicBlock *Head = User->getParent();
    BasicBlock *Tail = Head->splitBasicBlock(User->getIterator());
    Head->getTerminator()->eraseFromParent();
    SwitchInst *Switch = SwitchInst::Create(Selector, Tail, 0, Head);
    PHINode *Merged = PHINode::Create(Ty, 0, "", Tail->begin());
    Merged->addIncoming(*Edge, Head);
    unsigned Number = C.Rng.below(4);
    const unsigned Step = C.Rng.pick({1, 1, 3, 14});
    for (Value *Choice : Choices) {
      BasicBlock *Case = BasicBlock::Create(B.getContext(), "", &C.F, Tail);
      IRBuilder<>(Case).CreateBr(Tail);
      Merged->addIncoming(Choice, Case);
      for ([[maybe_unused]] const unsigned Label : seq(C.Rng.between(1, 3))) {
        Switch->addCase(ConstantInt::get(Key, Number), Case);
        Number += C.Rng.between(1, Step);
      }
    }
    Edge->set(Merged);
    return true;
  });
}

} // namespace lanefuzz
