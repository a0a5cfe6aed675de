#include "ir/LoneOperation.h"

#include "ir/FunctionEditor.h"

using namespace llvm;

namespace lanefuzz {

Instruction *cloneInto(Module &Destination, const Instruction &I) {
  Instruction *Copy = I.clone();
  Copy->dropUnknownNonDebugMetadata();
  Copy->setDebugLoc({});
  auto *Call = dyn_cast<CallBase>(Copy);
  if (const Function *Callee = Call ? Call->getCalledFunction() : nullptr) {
    Function *Declared = Destination.getFunction(Callee->getName());
    if (!Declared || !Declared->isDeclaration() ||
        Declared->getFunctionType() != Callee->getFunctionType()) {
      Declared =
          Function::Create(Callee->getFunctionType(), Function::ExternalLinkage,
                           Callee->getName(), Destination);
      Declared->setAttributes(Callee->getAttributes());
      Declared->setCallingConv(Callee->getCallingConv());
    }
    Call->setCalledFunction(Declared);
  }
  return Copy;
}

bool isSelfContained(const Value &V) {
  if (isa<MetadataAsValue>(V))
    return isa<MDString>(cast<MetadataAsValue>(V).getMetadata());
  const auto *Fixed = dyn_cast<Constant>(&V);
  return Fixed && !isa<GlobalValue>(V) && !isa<BlockAddress>(V) &&
         all_of(Fixed->operand_values(),
                [](const Value *Part) { return isSelfContained(*Part); });
}

Program emptied(const Program &Source, const Function &F) {
  Program Empty = Source.emptySibling();
  FunctionEditor::createEmpty(Empty.module())
      .addFnAttrs(AttrBuilder(Empty.context(), F.getAttributes().getFnAttrs()));
  return Empty;
}

std::optional<Program> isolate(const Program &Source, const Instruction &I,
                               KeptConstants Kept) {
  if (isa<PHINode>(I) || I.isTerminator() || I.isEHPad() ||
      I.getType()->isTokenTy())
    return std::nullopt;
  Program Lone = emptied(Source, *I.getFunction());
  {
    FunctionEditor Editor(*Lone.module().begin());
    Function &F = Editor.function();
    Instruction *Copy = cloneInto(Lone.module(), I);
    Copy->insertInto(&F.front(), F.front().begin());
    SmallDenseMap<Value *, Value *> Arguments;
    for (Use &Operand : Copy->operands()) {
      const auto *Call = dyn_cast<CallBase>(Copy);
      const bool IsCallee =
          Call && Call->isCallee(&Operand) && isa<Function, InlineAsm>(Operand);
      const bool Stays =
          Kept == KeptConstants::All || !isDataType(Operand->getType()) ||
          Operand->getType()->isIntegerTy() || !acceptsAnyValue(Operand);
      if (IsCallee || (Stays && isSelfContained(*Operand)))
        continue;
      if (!isDataType(Operand->getType()))
        return std::nullopt;
      Value *&Parameter = Arguments[Operand.get()];
      if (!Parameter || Kept == KeptConstants::Immediates)
        Parameter = Editor.addArgument(Operand->getType());
      Operand.set(Parameter);
    }
    if (!Copy->getType()->isVoidTy())
      Editor.setResult(Copy);
    Editor.finish(/*KeepUnusedArguments=*/false);
  }
  return Lone.verify().ok() ? std::optional(std::move(Lone)) : std::nullopt;
}

} // namespace lanefuzz
