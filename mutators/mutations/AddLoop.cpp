#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// Carries a vector round a counted loop, as a vectorized reduction does.
bool addLoop(MutationContext &C) {
  Use *Edge = C.pickVectorOperand();
  return Edge && C.edit([&](const Workbench &Bench) {
    auto *User = cast<Instruction>(Edge->getUser());
    auto *Ty = cast<VectorType>(Edge->get()->getType());
    BasicBlock *Head = User->getParent();
    BasicBlock *Body = Head->splitBasicBlock(User->getIterator());
    BasicBlock *Exit = Body->splitBasicBlock(User->getIterator());
    Instruction *OldEnd = Body->getTerminator();

    Builder B(Bench, *OldEnd);
    PHINode *Count = B.CreatePHI(B.getInt64Ty(), 2),
            *Carried = B.CreatePHI(Ty, 2);
    B.prefer(Carried);
    if (C.Rng.percent(50))
      B.prefer(B.CreateAlignedLoad(Ty, B.CreateGEP(Ty, B.pointer(), Count),
                                   B.alignmentFor(Ty)));
    Value *Next = buildOperation(B, pickOperationTable(C.Rng), Ty);
    Next = Next ? B.convert(Next, Ty) : nullptr;
    if (!Next)
      return false;
    Value *NextCount = B.CreateAdd(Count, B.getInt64(1));
    Value *Trips = C.Rng.percent(50)
                       ? static_cast<Value *>(B.getInt64(C.Rng.between(2, 4)))
                       : Bench.Editor.addArgument(B.getInt64Ty());
    B.CreateCondBr(B.CreateICmpULT(NextCount, Trips), Body, Exit);
    OldEnd->eraseFromParent();
    Count->addIncoming(B.getInt64(0), Head);
    Count->addIncoming(NextCount, Body);
    Carried->addIncoming(*Edge, Head);
    Carried->addIncoming(Next, Body);
    Edge->set(Next);
    return true;
  });
}

} // namespace lanefuzz
