#include "mutators/Transplant.h"

#include "ir/LoneOperation.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct Transplant {
  Transplant(Builder &B, function_ref<Value *(Type *)> Leaf)
      : B(B), Leaf(Leaf) {}

  Value *copy(Value *V, unsigned Depth) {
    if (isSelfContained(*V))
      return V;
    if (Value *Done = Copies.lookup(V))
      return Done;
    auto *I = dyn_cast<Instruction>(V);
    const auto *Call = dyn_cast<CallBase>(V);
    if (!I || Depth == 0 || isa<PHINode, AllocaInst>(I) || I->isTerminator() ||
        I->isEHPad() || (Call && !Call->getCalledFunction()))
      return isDataType(V->getType()) ? Copies[V] = Leaf(V->getType())
                                      : nullptr;
    SmallVector<Value *> Operands;
    for (Value *Operand : Call ? Call->args() : I->operands())
      Operands.push_back(copy(Operand, Depth - 1));
    if (is_contained(Operands, nullptr) || (Call && Call->hasOperandBundles()))
      return nullptr;
    Instruction *Copy = B.Insert(cloneInto(B.module(), *I));
    for (const auto &[Index, Operand] : enumerate(Operands))
      Copy->setOperand(Index, Operand);
    return Copies[V] = Copy;
  }

  Builder &B;
  function_ref<Value *(Type *)> Leaf;
  DenseMap<Value *, Value *> Copies;
};
} // namespace

Value *transplant(Builder &B, Value *Root, unsigned Depth,
                  function_ref<Value *(Type *)> Leaf) {
  return Transplant(B, Leaf).copy(Root, Depth);
}

} // namespace lanefuzz
