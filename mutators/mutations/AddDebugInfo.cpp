#include "mutators/Mutation.h"

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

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
