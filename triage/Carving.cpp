#include "triage/Carving.h"

#include "ir/FunctionEditor.h"
#include "ir/LoneOperation.h"
#include "oracles/Miscompile.h"
#include "support/Process.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

namespace {
/// Copies what computes a value within its block, which is all that one DAG
/// holds. The rest become arguments.
class Slicer {
public:
  explicit Slicer(Function &Empty) : Editor(Empty), Into(Empty) {}

  bool slice(Instruction &Root, unsigned Depth) {
    Block = Root.getParent();
    Value *Result = copy(&Root, Depth);
    if (Result && !Result->getType()->isVoidTy())
      Editor.setResult(Result);
    Editor.finish(/*KeepUnusedArguments=*/false);
    return Result != nullptr;
  }

  static bool isCopied(const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return !isa<PHINode, AllocaInst, GetElementPtrInst>(I) &&
           !I.isTerminator() && !I.isEHPad() &&
           (!Call || (Call->getIntrinsicID() && !Call->hasOperandBundles()));
  }

private:
  Value *copy(Value *V, unsigned Depth) {
    if (isSelfContained(*V))
      return V;
    if (Value *Done = Copies.lookup(V))
      return Done;
    auto *I = dyn_cast<Instruction>(V);
    if (!I || Depth == 0 || I->getParent() != Block || !isCopied(*I) ||
        V->getType()->isPointerTy())
      return isDataType(V->getType())
                 ? Copies[V] = Editor.addArgument(V->getType())
                 : nullptr;
    SmallVector<Value *> Operands;
    for (Value *Operand :
         isa<CallBase>(I) ? cast<CallBase>(I)->args() : I->operands())
      Operands.push_back(copy(Operand, Depth - 1));
    if (is_contained(Operands, nullptr))
      return nullptr;
    Instruction *Copy = cloneInto(*Into.getParent(), *I);
    Copy->insertInto(&Into.front(), Into.front().back().getIterator());
    for (const auto &[Index, Operand] : enumerate(Operands))
      Copy->setOperand(Index, Operand);
    return Copies[V] = Copy;
  }

  FunctionEditor Editor;
  Function &Into;
  const BasicBlock *Block = nullptr;
  DenseMap<Value *, Value *> Copies;
};
} // namespace

std::optional<Failure> carveWrongCode(const Program &Whole,
                                      const Toolchain &Tools, Deadline End) {
  std::vector<Instruction *> Roots;
  for (Function &F : Whole.module())
    for (Instruction &I : instructions(F))
      if (Slicer::isCopied(I) && !isa<LoadInst>(I) &&
          (isa<StoreInst>(I) || isDataType(I.getType())))
        Roots.push_back(&I);
  std::ranges::stable_partition(Roots, [](Instruction *I) {
    return I->getNumOperands() && (I->getType()->isVectorTy() ||
                                   I->getOperand(0)->getType()->isVectorTy());
  });
  StringSet<> Seen;
  // A deep slice keeps what a combine knows of its operands. A shallow one is
  // defined for more arguments.
  for (const unsigned Depth : {5, 12, 2})
    for (Instruction *Root : Roots) {
      if (End.hasPassed() || stopRequested())
        return std::nullopt;
      Program Part = Whole.emptySibling();
      Function &F = FunctionEditor::createEmpty(Part.module());
      for (const Attribute Each :
           Root->getFunction()->getAttributes().getFnAttrs())
        if (Each.isStringAttribute() ||
            is_contained({Attribute::VScaleRange, Attribute::StrictFP,
                          Attribute::MinSize, Attribute::OptimizeForSize},
                         Each.getKindAsEnum()))
          F.addFnAttr(Each);
      if (!Slicer(F).slice(*Root, Depth) || !Part.verify().ok() ||
          !Seen.insert(Part.toText()).second)
        continue;
      if (Diagnosis Found = judgeExecution(Tools, Part, {Executor::FewSets});
          Found.isFinding())
        return Failure{std::move(Part), std::move(Found)};
    }
  return std::nullopt;
}

} // namespace lanefuzz
