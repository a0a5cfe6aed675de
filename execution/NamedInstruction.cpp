#include "execution/NamedInstruction.h"

#include "compat/Ir.h"
#include "ir/FunctionEditor.h"
#include "ir/MainOperations.h"
#include "targets/Machine.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace lanefuzz {

bool writeAsInstruction(const Program &Lone) {
  Function &F = *Lone.module().begin();
  auto &Call = cast<CallBase>(F.front().front());
  const Machine &Target = Machine::of(Lone.Config, &F);
  const std::optional<Emulation::Assembly> Code =
      Target.backend().Emulator.InstructionNamedBy(Call, Target);
  if (!Code)
    return false;
  IRBuilder<> B(&Call);
  SmallVector<Value *> Operands(Call.arg_begin(),
                                Call.arg_begin() + Code->Operands);
  for (Value *&Each : Operands)
    if (!Code->MaskCast.empty() && Each->getType()->isIntOrIntVectorTy(1))
      Each = B.CreateIntrinsic(compat::findIntrinsic(Code->MaskCast),
                               Each->getType(), Each);
  auto *Signature = FunctionType::get(
      Call.getType(), map_to_vector(Operands, std::mem_fn(&Value::getType)),
      false);
  Call.replaceAllUsesWith(
      B.CreateCall(InlineAsm::get(Signature, Code->Text, Code->Constraints,
                                  /*hasSideEffects=*/true),
                   Operands));
  Call.eraseFromParent();
  dropUnusedDeclarations(Lone.module());
  return true;
}

} // namespace lanefuzz
