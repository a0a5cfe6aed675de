#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// Passes an operand through a later field of a struct. In the DAG its user
/// then reads a node whose first result has another type, which shows any code
/// that confuses a node with its first result.
bool makeLaterResult(MutationContext &C) {
  Use *Edge = C.pickOperand([](Use &Operand) {
    return !isa<Constant>(Operand) && !Operand->getType()->isPointerTy() &&
           !Operand->getType()->isStructTy() &&
           !isa<InsertValueInst, ReturnInst>(Operand.getUser());
  });
  return Edge && C.edit([&](const Workbench &Bench) {
    Builder B(Bench, *cast<Instruction>(Edge->getUser()));
    Type *Ty = Edge->get()->getType();
    Type *First = C.Rng.pick<Type *>(
        {B.getInt32Ty(), B.getDoubleTy(),
         randomVector(B.getContext(), Domain::Any, B.Target, C.Rng)});
    Value *Pair = PoisonValue::get(StructType::get(First, Ty));
    Edge->set(B.CreateExtractValue(B.CreateInsertValue(Pair, *Edge, 1), 1));
    return First != Ty;
  });
}

} // namespace lanefuzz
