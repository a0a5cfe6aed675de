#include "mutators/Mutation.h"

#include "compat/Ir.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

static bool canPredicate(const Instruction &I) {
  return I.getType()->isVectorTy() &&
         isa<BinaryOperator, UnaryOperator, CastInst>(I) &&
         compat::predicatedForm(I.getOpcode());
}

/// Puts an operation and those that feed it under one mask and one length, as a
/// vectorizer does with the tail of a loop.
bool predicate(MutationContext &C) {
  Instruction *Root = C.pickInstruction(canPredicate);
  if (!Root || !backendOf(C.P.Config).LowersVpOperations)
    return false;
  return C.edit([&](const Workbench &Bench) {
    Builder B(Bench, *Root);
    Type *MaskType = Root->getType()->getWithNewType(B.getInt1Ty());
    Value *Mask = B.number(MaskType, 1);
    if (C.Rng.percent(60))
      Mask = Bench.Editor.addArgument(MaskType);
    Value *Length = Bench.Editor.addArgument(B.getInt32Ty());
    for (SmallSetVector<Instruction *, 4> Pending(&Root, &Root + 1);
         !Pending.empty();) {
      Instruction *Old = Pending.pop_back_val();
      SmallVector<Value *> Arguments(Old->operand_values());
      for (Value *Operand : Arguments)
        if (auto *I = dyn_cast<Instruction>(Operand); I && canPredicate(*I))
          Pending.insert(I);
      Arguments.append({Mask, Length});
      B.SetInsertPoint(Old);
      CallInst *New = B.intrinsic(
          Old->getType(), compat::predicatedForm(Old->getOpcode()), Arguments);
      New->copyIRFlags(Old);
      Old->replaceAllUsesWith(New);
      Old->eraseFromParent();
    }
    return true;
  });
}

} // namespace lanefuzz
