// Mutations that add blocks.

#include "mutators/Conditions.h"
#include "mutators/mutate/Mutations.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/IR/InlineAsm.h"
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
