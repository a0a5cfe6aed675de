// Mutations that take operations away.

#include "mutators/Transplant.h"
#include "mutators/mutate/Mutations.h"

using namespace llvm;

namespace lanefuzz {

/// Removes an operation, with all that only it needed.
bool deleteOperation(MutationContext &C) {
  Instruction *Old = C.pickInstruction([](Instruction &I) {
    return !I.isTerminator() &&
           (I.getType()->isVoidTy() || isDataType(I.getType()));
  });
  return Old && C.edit([&](const Workbench &Bench) {
    if (!Old->use_empty()) {
      const auto Same = find_if(Old->operand_values(), [&](Value *V) {
        return V->getType() == Old->getType();
      });
      const bool Bypass = Same != Old->value_op_end() &&
                          !isa<PHINode, CallBase>(Old) && C.Rng.percent(60);
      Old->replaceAllUsesWith(
          Bypass ? *Same : Bench.Editor.addArgument(Old->getType()));
    }
    Old->eraseFromParent();
    dropDeadCode(C.F);
    return C.F.getInstructionCount() > 1;
  });
}

/// Keeps one operation and the few behind it. A combine looks at no more, and
/// on so little every later mutation lands where it matters.
bool slice(MutationContext &C) {
  Instruction *Root = C.pickInstruction([](Instruction &I) {
    return !isa<PHINode, AllocaInst>(I) && !I.isTerminator() &&
           any_of(I.operand_values(), IsaPred<Instruction>);
  });
  if (!Root)
    return false;
  const size_t Before = C.F.getInstructionCount();
  Function &Piece = FunctionEditor::createEmpty(C.P.module());
  Piece.addFnAttrs(
      AttrBuilder(C.P.context(), C.F.getAttributes().getFnAttrs()));
  return MutationContext{C.P, Piece, C.Rng, C.Configs, C.Intrinsics, C.Sources}
      .edit([&](const Workbench &Bench) {
        Builder B(Bench, Piece.front().front());
        if (!transplant(B, Root, C.Rng.pick({1, 2, 2, 3, 3, 4, 6}),
                        [&](Type *Ty) { return Bench.Editor.addArgument(Ty); }))
          return false;
        Piece.takeName(&C.F);
        C.F.eraseFromParent();
        return Piece.getInstructionCount() < Before;
      });
}

} // namespace lanefuzz
