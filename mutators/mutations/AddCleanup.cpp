#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// Ends \p Pad as a destructor does, and returns where its work belongs.
static Instruction *cleanUp(BasicBlock *Pad, bool HasFunclets) {
  IRBuilder<> B(Pad);
  if (HasFunclets)
    return B.CreateCleanupRet(
        B.CreateCleanupPad(ConstantTokenNone::get(B.getContext())));
  LandingPadInst *Thrown =
      B.CreateLandingPad(StructType::get(B.getPtrTy(), B.getInt32Ty()), 0);
  Thrown->setCleanup(true);
  return B.CreateResume(Thrown);
}

/// The same for a handler of everything, which goes on at \p After.
static Instruction *catchAll(BasicBlock *Pad, BasicBlock *After) {
  IRBuilder<> B(Pad);
  CatchSwitchInst *Dispatch =
      B.CreateCatchSwitch(ConstantTokenNone::get(B.getContext()), nullptr, 1);
  B.SetInsertPoint(
      BasicBlock::Create(B.getContext(), "", Pad->getParent(), After));
  Dispatch->addHandler(B.GetInsertBlock());
  Constant *Null = ConstantPointerNull::get(B.getPtrTy());
  constexpr unsigned IsEllipsis = 64;
  return B.CreateCatchRet(
      B.CreateCatchPad(Dispatch, {Null, B.getInt32(IsEllipsis), Null}), After);
}

/// Keeps a vector live across a call that may throw, on both ways out of it.
bool addCleanup(MutationContext &C) {
  Use *Edge = C.pickOperand([](Use &Operand) {
    return Operand->getType()->isVectorTy() && !isa<Constant>(Operand);
  });
  if (!Edge || C.F.hasPersonalityFn())
    return false;
  const bool HasFunclets = C.P.Config.triple().isOSWindows();
  return C.edit([&](const Workbench &Bench) {
    auto *User = cast<Instruction>(Edge->getUser());
    BasicBlock *Head = User->getParent();
    BasicBlock *Tail = Head->splitBasicBlock(User->getIterator());
    BasicBlock *Pad = BasicBlock::Create(C.F.getContext(), "", &C.F, Tail);
    Builder B(Bench, *Head->getTerminator());
    C.F.setPersonalityFn(cast<Constant>(
        B.module()
            .getOrInsertFunction(HasFunclets ? "__CxxFrameHandler3"
                                             : "__gxx_personality_v0",
                                 FunctionType::get(B.getInt32Ty(), true))
            .getCallee()));
    B.CreateInvoke(B.declare(B.getVoidTy()), Tail, Pad);
    Head->back().eraseFromParent();
    Builder(Bench, HasFunclets && C.Rng.percent(50)
                       ? *catchAll(Pad, Tail)
                       : *cleanUp(Pad, HasFunclets))
        .store(*Edge);
    return true;
  });
}

} // namespace lanefuzz
