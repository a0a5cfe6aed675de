#include "mutators/Mutation.h"

using namespace llvm;

namespace lanefuzz {

/// Fills the argument registers, so that a vector arrives on the stack.
bool addArguments(MutationContext &C) {
  Use *Edge = C.pickOperand([](Use &Operand) {
    return isa<Argument>(Operand) && Operand->getType()->isVectorTy();
  });
  return Edge && C.edit(
                     [&](const Workbench &Bench) {
                       auto *Ty = cast<VectorType>(Edge->get()->getType());
                       auto *Filler =
                           VectorType::get(Type::getInt32Ty(Ty->getContext()),
                                           16, Ty->isScalableTy());
                       Bench.Editor.addArgument(Filler);
                       Bench.Editor.addArgument(Filler);
                       Edge->set(Bench.Editor.addArgument(Ty));
                       return true;
                     },
                     /*KeepUnusedArguments=*/true);
}

} // namespace lanefuzz
