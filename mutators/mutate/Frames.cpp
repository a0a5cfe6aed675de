// Mutations of a function as a whole: its arguments, its frame and its end.

#include "mutators/Traits.h"
#include "mutators/mutate/Mutations.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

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

/// Gives a function a frame and several traits at once. Prologues go wrong
/// where those meet, and one alone seldom earns a place in the corpus.
bool shapeFrame(MutationContext &C) {
  return C.edit([&](const Workbench &Bench) {
    for ([[maybe_unused]] const unsigned Trait : seq(C.Rng.between(1, 7)))
      toggleTrait(C.F, Machine::of(C.P.Config, &C.F), C.Rng);
    return all_of(seq(C.Rng.between(1, 2)), [&](unsigned) {
      Builder B(Bench, C.pickPosition());
      return buildOperation(
          B, C.Rng.pick({runtimeOperations(), callOperations()}),
          randomVector(B.getContext(), Domain::Any, B.Target, C.Rng));
    });
  });
}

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

/// Copies a function and optimises for size, so that the outliner has
/// something to share.
bool repeatFunction(MutationContext &C) {
  if (C.F.hasOptNone() || C.P.module().getFunction("copy"))
    return false;
  C.F.addFnAttr(Attribute::MinSize);
  for ([[maybe_unused]] const unsigned Copy : seq(C.Rng.between(1, 2))) {
    ValueToValueMapTy Values;
    CloneFunction(&C.F, Values)->setName("copy");
  }
  return true;
}

/// Makes each value a variable, as -g does. Every pass that replaces a value
/// then has to say where it went.
bool addDebugInfo(MutationContext &C) {
  Module &M = C.P.module();
  DIBuilder Writer(M);
  DIFile *File = Writer.createFile("f.c", "/");
  Writer.createCompileUnit(dwarf::DW_LANG_C11, File, "", /*isOptimized=*/true,
                           "", 0);
  DISubprogram *Scope = Writer.createFunction(
      File, C.F.getName(), "", File, 1,
      Writer.createSubroutineType(Writer.getOrCreateTypeArray({})), 1,
      DINode::FlagAllCallsDescribed,
      DISubprogram::SPFlagDefinition | DISubprogram::SPFlagOptimized);
  C.F.setSubprogram(Scope);

  unsigned Line = 0;
  auto Describe = [&](Value &V, BasicBlock::iterator Before) {
    const auto *Slot = dyn_cast<AllocaInst>(&V);
    Type *Ty = Slot ? Slot->getAllocatedType() : V.getType();
    if (!Ty->isSingleValueType() || isa<TargetExtType>(Ty))
      return;
    DIType *Kind = Writer.createBasicType(
        nameOf(Ty),
        M.getDataLayout().getTypeAllocSizeInBits(Ty).getKnownMinValue(),
        dwarf::DW_ATE_unsigned);
    const std::string Name = "v" + std::to_string(++Line);
    const auto *Parameter = dyn_cast<Argument>(&V);
    DILocalVariable *Variable =
        Parameter ? Writer.createParameterVariable(Scope, Name,
                                                   Parameter->getArgNo() + 1,
                                                   File, Line, Kind)
                  : Writer.createAutoVariable(Scope, Name, File, Line, Kind);
    using Location = DbgVariableRecord::LocationType;
    Before->getParent()->insertDbgRecordBefore(
        new DbgVariableRecord(ValueAsMetadata::get(&V), Variable,
                              Writer.createExpression(),
                              DILocation::get(M.getContext(), Line, 0, Scope),
                              Slot ? Location::Declare : Location::Value),
        Before);
  };
  for (Argument &Each : C.F.args())
    Describe(Each, C.F.front().begin());
  for (Instruction &I : instructions(C.F)) {
    I.setDebugLoc(DILocation::get(M.getContext(), ++Line, 0, Scope));
    if (const auto After = I.getType()->isVoidTy() || I.isTerminator()
                               ? std::nullopt
                               : I.getInsertionPointAfterDef())
      Describe(I, *After);
  }
  Writer.finalize();
  M.addModuleFlag(Module::Warning, "Debug Info Version",
                  DEBUG_METADATA_VERSION);
  return true;
}

} // namespace lanefuzz
