#include "mutators/Repertoire.h"

#include "compat/Ir.h"
#include "ir/OperationNames.h"
#include "mutators/TargetIntrinsics.h"
#include "mutators/generate/Operations.h"
#include "targets/Configurations.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

void forEachWrittenInstruction(function_ref<void(const Instruction &)> Visit) {
  Random Rng(1);
  TargetIntrinsics None;
  const TargetFamily &Scalable =
      **find_if(families(), std::mem_fn(&TargetFamily::IsScalable));
  const Program Blank(baseConfig(Scalable));
  const Machine &Target = Machine::of(Blank.Config);
  auto Try = [&](Domain Elements,
                 function_ref<Value *(Builder &, VectorType *)> Build) {
    const Program P = Blank.emptySibling();
    bool IsBuilt = false;
    {
      FunctionEditor Editor(FunctionEditor::createEmpty(P.module()));
      Builder B({Editor, P.Config, Target, Rng, None},
                Editor.function().front().front());
      IsBuilt = Build(B, randomVector(P.context(), Elements, Target, Rng));
      Editor.finish(/*KeepUnusedArguments=*/false);
    }
    if (!IsBuilt || !P.verify().ok())
      return false;
    for (const Function &F : P.module())
      for_each(instructions(F), Visit);
    return true;
  };
  constexpr unsigned Tries = 100;
  for (const ArrayRef<Operation> Table :
       {instructionOperations(), memoryOperations(), callOperations(),
        runtimeOperations(), idiomOperations(), shuffleOperations(),
        encodingOperations()})
    for (const Operation &Row : Table)
      for (unsigned Turn = 0; Turn < Tries; ++Turn)
        Try(Row.Elements, Row.Build);
  for (const StringRef Name : allOperationNames())
    if (const Intrinsic::ID ID =
            Name.starts_with("llvm.") ? compat::findIntrinsic(Name) : 0;
        !ID || !genericSiblingsOf(ID).empty())
      for (unsigned Turn = 0;
           Turn < Tries && !Try(
                               Domain::Any,
                               [&](Builder &B, VectorType *Ty) {
                                 return buildNamed(B, Name, Ty);
                               });)
        ++Turn;
}

} // namespace lanefuzz
