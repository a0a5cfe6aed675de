#include "ir/ExpressionCopy.h"

#include "ir/FunctionEditor.h"
#include "ir/LoneOperation.h"

using namespace llvm;

namespace lanefuzz {

Value *ExpressionCopy::copy(Value *V, unsigned Depth) {
  if (isSelfContained(*V))
    return V;
  if (Value *Done = Copies.lookup(V))
    return Done;
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == 0 || !IsCopied(*I))
    return isDataType(V->getType()) ? Copies[V] = Leaf(V->getType()) : nullptr;
  const auto *Call = dyn_cast<CallBase>(I);
  SmallVector<Value *> Operands;
  for (Value *Operand : Call ? Call->args() : I->operands())
    Operands.push_back(copy(Operand, Depth - 1));
  if (is_contained(Operands, nullptr) || (Call && Call->hasOperandBundles()))
    return nullptr;
  Instruction *Copy = Place(*I);
  for (const auto &[Index, Operand] : enumerate(Operands))
    Copy->setOperand(Index, Operand);
  return Copies[V] = Copy;
}

} // namespace lanefuzz
