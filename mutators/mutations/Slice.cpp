#include "mutators/Mutation.h"

#include "mutators/Transplant.h"

using namespace llvm;

namespace lanefuzz {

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
  return MutationContext{C.P, Piece, C.Rng, C.Configs, C.Intrinsics, C.Donor}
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
