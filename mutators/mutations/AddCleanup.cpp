#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// Keeps a vector live across a call that may throw, on both ways out of it.
bool addCleanup(MutationContext &C) {
  Use *Edge = C.pickOperand([](Use &Operand) {
    return Operand->getType()->isVectorTy() && !isa<Constant>(Operand);
  });
  // Windows unwinds through funclets instead.
  if (!Edge || C.F.hasPersonalityFn() || C.P.Config.triple().isOSWindows())
    return false;
  return C.edit([&](const Workbench &Bench) {
    auto *User = cast<Instruction>(Edge->getUser());
    BasicBlock *Head = User->getParent();
    BasicBlock *Tail = Head->splitBasicBlock(User->getIterator());
    BasicBlock *Cleanup = BasicBlock::Create(C.F.getContext(), "", &C.F, Tail);
    Head->getTerminator()->eraseFromParent();
    IRBuilder<> B(Head);
    Module &M = C.P.module();
    C.F.setPersonalityFn(cast<Constant>(
        M.getOrInsertFunction("__gxx_personality_v0",
                              FunctionType::get(B.getInt32Ty(), true))
            .getCallee()));
    B.CreateInvoke(Function::Create(FunctionType::get(B.getVoidTy(), false),
                                    Function::ExternalLinkage, "callee", M),
                   Tail, Cleanup);
    B.SetInsertPoint(Cleanup);
    LandingPadInst *Thrown =
        B.CreateLandingPad(StructType::get(B.getPtrTy(), B.getInt32Ty()), 0);
    Thrown->setCleanup(true);
    Builder(Bench, *B.CreateResume(Thrown)).store(*Edge);
    return true;
  });
}

} // namespace lanefuzz
