#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

static bool canBeLater(Use &Operand) {
  return !isa<Constant, ExtractValueInst>(Operand) &&
         !Operand->getType()->isPointerTy() &&
         !Operand->getType()->isStructTy() &&
         !isa<InsertValueInst, ReturnInst>(Operand.getUser());
}

/// Passes operands through a later field of a struct. In the DAG their users
/// then read a node whose first result has another type, which shows any code
/// that confuses a node with its first result. The struct is soon folded away,
/// so one compile can try several users.
bool makeLaterResult(MutationContext &C) {
  return C.edit([&](const Workbench &Bench) {
    LLVMContext &Context = C.F.getContext();
    Type *First = C.Rng.pick<Type *>(
        {Type::getInt32Ty(Context), Type::getDoubleTy(Context),
         randomVector(Context, Domain::Any, Bench.Target, C.Rng)});
    const unsigned Wanted = C.Rng.between(1, 8);
    unsigned Done = 0;
    for (; Done < Wanted; ++Done) {
      Use *Edge = C.pickOperand([&](Use &Operand) {
        return canBeLater(Operand) && Operand->getType() != First;
      });
      if (!Edge)
        break;
      Builder B(Bench, *cast<Instruction>(Edge->getUser()));
      Value *Pair =
          PoisonValue::get(StructType::get(First, Edge->get()->getType()));
      Edge->set(B.CreateExtractValue(B.CreateInsertValue(Pair, *Edge, 1), 1));
    }
    return Done > 0;
  });
}

} // namespace lanefuzz
