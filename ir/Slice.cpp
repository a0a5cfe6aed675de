#include "ir/Slice.h"

#include "ir/ExpressionCopy.h"
#include "ir/FunctionEditor.h"
#include "ir/LoneOperation.h"

using namespace llvm;

namespace lanefuzz {

bool isSliced(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return !isa<PHINode, AllocaInst, GetElementPtrInst>(I) && !I.isTerminator() &&
         !I.isEHPad() &&
         (!Call || (Call->getIntrinsicID() && !Call->hasOperandBundles()));
}

bool sliceInto(Function &Empty, Instruction &Root, unsigned Depth) {
  FunctionEditor Editor(Empty);
  auto IsCopied = [&](const Instruction &I) {
    return I.getParent() == Root.getParent() && isSliced(I) &&
           !I.getType()->isPointerTy();
  };
  auto Leaf = [&](Type *Ty) -> Value * { return Editor.addArgument(Ty); };
  auto Place = [&](Instruction &I) {
    Instruction *Copy = cloneInto(*Empty.getParent(), I);
    Copy->insertInto(&Empty.front(), Empty.front().back().getIterator());
    return Copy;
  };
  Value *Result = ExpressionCopy{IsCopied, Leaf, Place}.copy(&Root, Depth);
  if (Result && !Result->getType()->isVoidTy())
    Editor.setResult(Result);
  Editor.finish(/*KeepUnusedArguments=*/false);
  return Result != nullptr;
}

} // namespace lanefuzz
