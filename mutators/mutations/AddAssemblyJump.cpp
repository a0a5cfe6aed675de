#include "mutators/Mutation.h"

#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace lanefuzz {

/// Keeps a vector live across `asm goto`, which may also give a result on both
/// ways out of it.
bool addAssemblyJump(MutationContext &C) {
  Use *Edge = C.pickVectorOperand();
  return Edge && C.edit([&](const Workbench &Bench) {
    auto *User = cast<Instruction>(Edge->getUser());
    BasicBlock *Head = User->getParent();
    BasicBlock *Tail = Head->splitBasicBlock(User->getIterator());
    BasicBlock *Label = BasicBlock::Create(C.F.getContext(), "", &C.F, Tail);
    Instruction *Return = IRBuilder<>(Label).CreateBr(Tail);
    Builder B(Bench, *Head->getTerminator());
    const bool HasResult = C.Rng.percent(60);
    Type *Word = B.getIntNTy(C.Rng.pick({8, 32, 64}));
    Value *Result = B.CreateCallBr(
        InlineAsm::get(
            FunctionType::get(HasResult ? Word : B.getVoidTy(), Word, false),
            "", HasResult ? "=r,r,!i" : "r,!i", /*hasSideEffects=*/true),
        Tail, Label, B.variable(Word));
    Head->back().eraseFromParent();
    Builder AtLabel(Bench, *Return);
    AtLabel.store(*Edge);
    if (HasResult)
      AtLabel.store(Result);
    return true;
  });
}

} // namespace lanefuzz
