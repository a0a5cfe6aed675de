#include "mutators/Mutation.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace lanefuzz {

/// Hands the result to a call that may become a jump, whose arguments then have
/// to take the places of the caller's.
bool endInCall(MutationContext &C) {
  return C.edit([&](const Workbench &Bench) {
    ReturnInst *Return = Bench.Editor.soleReturn();
    if (!Return)
      return false;
    Builder B(Bench, *Return);
    SmallVector<Value *> Arguments =
        to_vector_of<Value *>(Bench.Editor.arguments());
    if (Value *Result = Return->getReturnValue())
      Arguments.append(C.Rng.pick({1, 1, 1, 10}), Result);
    if (C.Rng.percent(50))
      C.Rng.shuffle(Arguments);
    Function *Callee =
        B.declare(C.F.getReturnType(),
                  map_to_vector(Arguments, std::mem_fn(&Value::getType)));
    CallInst *Call = B.CreateCall(Callee, Arguments);
    setConvention(*Callee, C.F.getCallingConv());
    // It promises not to reach the caller's stack.
    Call->setTailCall(!C.pickInstruction(IsaPred<AllocaInst>));
    if (C.Rng.percent(25))
      Call->setCalledOperand(Bench.Editor.addArgument(B.getPtrTy()));
    Bench.Editor.setResult(Call->getType()->isVoidTy() ? nullptr : Call);
    return true;
  });
}

} // namespace lanefuzz
