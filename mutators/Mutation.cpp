#include "mutators/Mutation.h"

#include "mutators/Constants.h"

#include "ir/OperationNames.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

/// An access at a constant offset cannot be aligned better than that is, unless
/// its base is misaligned on purpose.
static void fitAlignments(Function &F) {
  const DataLayout &Layout = F.getParent()->getDataLayout();
  for (Instruction &I : instructions(F)) {
    auto *Update = dyn_cast<AtomicRMWInst>(&I);
    if (Update)
      Update->setAlignment(Align(PowerOf2Ceil(
          Layout.getTypeStoreSize(Update->getType()).getKnownMinValue())));
    const Value *Address = getLoadStorePointerOperand(&I);
    if (!Address || I.isAtomic())
      continue;
    APInt Offset(Layout.getIndexTypeSizeInBits(Address->getType()), 0);
    std::ignore = Address->stripAndAccumulateConstantOffsets(
        Layout, Offset, /*AllowNonInbounds=*/true);
    const Align Fitting =
        commonAlignment(getLoadStoreAlignment(&I), Offset.getZExtValue());
    if (auto *Load = dyn_cast<LoadInst>(&I))
      Load->setAlignment(Fitting);
    else
      cast<StoreInst>(I).setAlignment(Fitting);
  }
}

bool MutationContext::edit(function_ref<bool(const Workbench &)> Edit,
                           bool KeepUnusedArguments) {
  // Arguments that only fill registers are there on purpose.
  KeepUnusedArguments |=
      any_of(F.args(), [](const Argument &Each) { return Each.use_empty(); }) &&
      Rng.percent(70);
  FunctionEditor Editor(F);
  const Workbench Bench = {Editor, P.Config,   Machine::of(P.Config, &F),
                           Rng,    Intrinsics, Sources.Favoured};
  if (!Edit(Bench))
    return false;
  keepResultsLive(Bench);
  fitAlignments(F);
  if (F.hasFnAttribute(Attribute::StrictFP))
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        Call->addFnAttr(Attribute::StrictFP);
  Editor.finish(KeepUnusedArguments);
  // What an edit has left unused would only cost time.
  const bool HasEntry = any_of(P.module(), [](const Function &Each) {
    return !Each.isDeclaration() && !Each.hasLocalLinkage();
  });
  for (Function &Each : make_early_inc_range(P.module()))
    if (HasEntry && Each.hasLocalLinkage() && Each.use_empty())
      Each.eraseFromParent();
  for (GlobalVariable &Each : make_early_inc_range(P.module().globals()))
    if (Each.use_empty() && !Each.hasAppendingLinkage())
      Each.eraseFromParent();
  dropUnusedDeclarations(P.module());
  return true;
}

Instruction *
MutationContext::pickInstruction(function_ref<bool(Instruction &)> Fits) const {
  SmallVector<Instruction *> Found;
  for (Instruction &I : instructions(F))
    if (Fits(I))
      Found.push_back(&I);
  return Found.empty() ? nullptr : Rng.pick(Found);
}

Instruction &MutationContext::pickPosition() const {
  Instruction *Position = pickInstruction([](Instruction &I) {
    return !isa<PHINode, AllocaInst>(I) && !I.isEHPad();
  });
  return Position && Rng.percent(60) ? *Position : F.back().back();
}

Use *MutationContext::pickOperand(function_ref<bool(Use &)> Fits) const {
  SmallVector<Use *> Found;
  for (Instruction &I : instructions(F))
    for (Use &Operand : I.operands())
      if (!isa<PHINode>(I) && !I.isEHPad() && acceptsAnyValue(Operand) &&
          Fits(Operand))
        Found.push_back(&Operand);
  return Found.empty() ? nullptr : Rng.pick(Found);
}

Use *MutationContext::pickVectorOperand() const {
  return pickOperand(
      [](Use &Operand) { return Operand->getType()->isVectorTy(); });
}

Value *buildOperation(Builder &B, ArrayRef<Operation> Table, VectorType *Ty) {
  const Operation *Row = &B.Rng.pickWeighted(Table);
  while (!isIn(Row->Elements, Ty))
    Row = &B.Rng.pickWeighted(Table);
  Value *Result = !B.Favoured.empty() && B.Rng.percent(50)
                      ? buildNamed(B, B.Rng.pick(B.Favoured), Ty)
                      : Row->Build(B, Ty);
  auto *Fields = Result ? dyn_cast<StructType>(Result->getType()) : nullptr;
  if (!Fields)
    return Result;
  // Code that assumes result 0 goes wrong when another is used, with it or not.
  const unsigned Main = B.Rng.below(Fields->getNumElements());
  for (unsigned Field = 0; Field < Fields->getNumElements(); ++Field)
    if (Field != Main && B.Rng.percent(85))
      B.CreateExtractValue(Result, Field);
  return B.CreateExtractValue(Result, Main);
}

ArrayRef<Operation> pickOperationTable(Random &Rng) {
  if (Rng.percent(12))
    return Rng.percent(75) ? memoryOperations() : callOperations();
  return Rng.pick({instructionOperations(), instructionOperations(),
                   genericIntrinsicOperations(), shuffleOperations(),
                   idiomOperations(), formulaOperations()});
}

Constant *constantFor(const Use &Operand, Random &Rng) {
  const auto *User = cast<Instruction>(Operand.getUser());
  Type *Ty = Operand->getType();
  const bool IsSecond = Operand.getOperandNo() == 1;
  if (IsSecond && User->isIntDivRem())
    return interestingDivisor(Ty, Rng);
  return IsSecond && User->isShift() ? interestingShift(Ty, Rng)
                                     : interestingConstant(Ty, Rng);
}

SmallVector<Instruction *> pickAlike(const MutationContext &C,
                                     function_ref<bool(Instruction &)> Fits) {
  Instruction *Chosen = C.pickInstruction(Fits);
  if (!Chosen)
    return {};
  if (C.Rng.percent(65))
    return {Chosen};
  SmallVector<Instruction *> Alike;
  for (Instruction &I : instructions(C.F))
    if (I.getType() == Chosen->getType() &&
        fullNameOf(I) == fullNameOf(*Chosen) && Fits(I))
      Alike.push_back(&I);
  // A chain of them is better changed at its end alone.
  if (C.Rng.percent(40))
    erase_if(Alike, [Before = Alike](Instruction *I) {
      return any_of(I->users(),
                    [&](User *Next) { return is_contained(Before, Next); });
    });
  return Alike;
}

} // namespace lanefuzz
