#include "ir/Slice.h"

#include "ir/ExpressionCopy.h"
#include "ir/FunctionEditor.h"
#include "ir/LoneOperation.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/InstIterator.h"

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

std::optional<Program> sliceOf(const Program &Whole, Instruction &Root,
                               unsigned Depth) {
  Program Part = Whole.emptySibling();
  Function &F = FunctionEditor::createEmpty(Part.module());
  for (const Attribute Each : Root.getFunction()->getAttributes().getFnAttrs())
    if (Each.isStringAttribute() ||
        is_contained({Attribute::VScaleRange, Attribute::StrictFP,
                      Attribute::MinSize, Attribute::OptimizeForSize},
                     Each.getKindAsEnum()))
      F.addFnAttr(Each);
  return sliceInto(F, Root, Depth) && Part.verify().ok()
             ? std::optional(std::move(Part))
             : std::nullopt;
}

std::vector<Program> vectorSlicesOf(const Program &Whole) {
  constexpr unsigned Depth = 8;
  std::vector<Program> Slices;
  StringSet<> Seen;
  for (Function &F : Whole.module())
    for (Instruction &I : instructions(F)) {
      auto GoesOn = [&](const User *Next) {
        return cast<Instruction>(Next)->getParent() == I.getParent() &&
               isSliced(*cast<Instruction>(Next));
      };
      if (!isSliced(I) || I.getNumOperands() == 0 ||
          !I.getOperand(0)->getType()->isVectorTy() ||
          (I.getType()->isVectorTy() && any_of(I.users(), GoesOn)))
        continue;
      if (std::optional<Program> Part = sliceOf(Whole, I, Depth);
          Part && Seen.insert(Part->toText()).second)
        Slices.push_back(std::move(*Part));
    }
  return Slices;
}

} // namespace lanefuzz
