#include "ir/FunctionEditor.h"

#include "ir/IntrinsicSignature.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanefuzz {

bool FunctionEditor::canEdit(const Function &F) {
  return !F.isDeclaration() && F.use_empty();
}

Function &FunctionEditor::createEmpty(Module &M) {
  LLVMContext &Context = M.getContext();
  Function *F =
      Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                       Function::ExternalLinkage, "f", M);
  ReturnInst::Create(Context, BasicBlock::Create(Context, "", F));
  return *F;
}

FunctionEditor::~FunctionEditor() {
  // An edit that was given up may still use them.
  for (const auto &Unfinished : Added)
    Unfinished->replaceAllUsesWith(PoisonValue::get(Unfinished->getType()));
}

Argument *FunctionEditor::addArgument(Type *Ty) {
  return Added.emplace_back(std::make_unique<Argument>(Ty)).get();
}

SmallVector<Argument *> FunctionEditor::arguments() const {
  SmallVector<Argument *> All(make_pointer_range(F->args()));
  for (const auto &Each : Added)
    All.push_back(Each.get());
  return All;
}

ReturnInst *FunctionEditor::soleReturn() const {
  ReturnInst *Found = nullptr;
  for (BasicBlock &Block : *F)
    if (auto *Return = dyn_cast<ReturnInst>(&Block.back());
        Return && std::exchange(Found, Return))
      return nullptr;
  return Found;
}

void FunctionEditor::setResult(Value *Result) {
  ReturnInst *Old = soleReturn();
  ReturnInst::Create(F->getContext(), Result, Old->getIterator());
  Old->eraseFromParent();
}

void FunctionEditor::finish(bool KeepUnusedArguments) {
  Type *Result = F->getReturnType();
  if (const ReturnInst *Return = soleReturn())
    Result = Return->getReturnValue() ? Return->getReturnValue()->getType()
                                      : Type::getVoidTy(F->getContext());
  const AttributeList Attributes = F->getAttributes();
  SmallVector<Argument *> Kept;
  SmallVector<Type *> Types;
  SmallVector<AttributeSet> KeptAttributes;
  for (Argument *Each : arguments()) {
    if (Each->use_empty() && (!KeepUnusedArguments || Dropped.contains(Each)))
      continue;
    Kept.push_back(Each);
    Types.push_back(Each->getType());
    KeptAttributes.push_back(Each->getParent()
                                 ? Attributes.getParamAttrs(Each->getArgNo())
                                 : AttributeSet());
  }

  Function *New = Function::Create(FunctionType::get(Result, Types, IsVariadic),
                                   F->getLinkage(), F->getAddressSpace());
  F->getParent()->getFunctionList().insert(F->getIterator(), New);
  New->copyAttributesFrom(F);
  New->copyMetadata(F, 0);
  New->setAttributes(AttributeList::get(
      F->getContext(), Attributes.getFnAttrs(),
      Result == F->getReturnType() ? Attributes.getRetAttrs() : AttributeSet(),
      KeptAttributes));
  New->takeName(F);
  New->splice(New->end(), F);
  for (const auto &[Old, Parameter] : zip(Kept, New->args())) {
    Old->replaceAllUsesWith(&Parameter);
    Parameter.setName(Old->getName());
  }
  Added.clear();
  std::exchange(F, New)->eraseFromParent();
}

void setConvention(Function &F, CallingConv::ID Convention) {
  F.setCallingConv(Convention);
  for (User *Each : F.users())
    if (auto *Call = dyn_cast<CallBase>(Each);
        Call && Call->getCalledOperand() == &F)
      Call->setCallingConv(Convention);
}

void dropUnusedDeclarations(Module &M) {
  for (Function &F : make_early_inc_range(M))
    if (F.isDeclaration() && F.use_empty())
      F.eraseFromParent();
}

void dropDeadCode(Function &F) {
  SmallVector<WeakTrackingVH> Dead;
  for (Instruction &I : instructions(F))
    if (isInstructionTriviallyDead(&I))
      Dead.emplace_back(&I);
  RecursivelyDeleteTriviallyDeadInstructions(Dead);
}

bool isDataType(Type *Ty) { return Ty->isSized(); }

bool acceptsAnyValue(const Use &Operand) {
  const auto *User = cast<Instruction>(Operand.getUser());
  if (!isDataType(Operand->getType()) || isa<AllocaInst>(User))
    return false;
  if (const auto *Call = dyn_cast<CallBase>(User)) {
    const Function *Callee = Call->getCalledFunction();
    if (!Call->isArgOperand(&Operand) ||
        (Callee && isFlagOfVpCall(*Callee, Operand.getOperandNo())) ||
        (Callee && hidesImmediates(*Callee) && isa<ConstantInt>(Operand) &&
         Operand->getType()->isIntegerTy()))
      return false;
  }
  // LLVM would ask for the attributes of an argument that is still to be added.
  if (const auto *Added = dyn_cast<Argument>(Operand);
      Added && !Added->getParent())
    return true;
  return canReplaceOperandWithVariable(User, Operand.getOperandNo());
}

} // namespace lanefuzz
