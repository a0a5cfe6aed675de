// Reductions of instructions. A value that is still needed becomes an argument,
// never poison.

#include "ir/FunctionEditor.h"
#include "ir/LoneOperation.h"
#include "support/VectorTypes.h"
#include "triage/reduce/Reduction.h"

#include "ir/Slice.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

std::string formOf(const Instruction &I) {
  std::string Form = I.getOpcodeName();
  if (const auto *Call = dyn_cast<CallBase>(&I); Call && Call->getIntrinsicID())
    Form += Call->getCalledFunction()->getName();
  // Types are unique in their context, so an address names one.
  forEachType(I, [&](Type *Ty) {
    Form.append(reinterpret_cast<const char *>(&Ty), sizeof(uintptr_t));
  });
  return Form;
}

/// Most bugs need only one operation, and this finds it in few attempts.
bool keepOneOperation(Program &P, Selection &Chosen) {
  if (countInstructions(P.module()) <= 2)
    return false;
  // In a large function, rare forms are the likelier culprits.
  StringMap<unsigned> Counts;
  SmallVector<std::pair<const Instruction *, const unsigned *>> Forms;
  for (const Function &F : P.module())
    for (const Instruction &I : instructions(F))
      if (unsigned &Count = Counts[formOf(I)];
          Count++ == 0 && !I.isTerminator())
        Forms.emplace_back(&I, &Count);
  stable_sort(Forms, [](const auto &L, const auto &R) {
    return *L.second < *R.second;
  });
  constexpr size_t MaxForms = 40;
  std::optional<Program> Lone;
  for (const auto &Form : ArrayRef(Forms).take_front(MaxForms))
    if (Chosen.take())
      Lone = isolate(P, *Form.first, KeptConstants::All);
  if (Lone)
    P = std::move(*Lone);
  return Lone.has_value();
}

bool keepOneExpression(Program &P, Selection &Chosen) {
  // Within one block, other reductions get there.
  constexpr size_t MaxInstructions = 60, Depth = 8;
  Instruction *Root = nullptr;
  for (Function &F : P.module())
    for (Instruction &I : instructions(F))
      if (F.size() > 1 && F.getInstructionCount() <= MaxInstructions &&
          isSliced(I) && isDataType(I.getType()) && Chosen.take())
        Root = &I;
  if (!Root)
    return false;
  Program Part = P.emptySibling();
  Function &F = FunctionEditor::createEmpty(Part.module());
  F.addFnAttrs(AttrBuilder(P.context(),
                           Root->getFunction()->getAttributes().getFnAttrs()));
  if (!sliceInto(F, *Root, Depth))
    return false;
  P = std::move(Part);
  return true;
}

bool dropInstructions(Program &P, Selection &Chosen) {
  for (Function *F : editableFunctions(P)) {
    SmallVector<Instruction *> Doomed;
    for (Instruction &I : instructions(*F))
      if (!I.isTerminator() && !I.isEHPad() &&
          (I.use_empty() || isDataType(I.getType())) && Chosen.take())
        Doomed.push_back(&I);
    if (Doomed.empty())
      continue;
    FunctionEditor Editor(*F);
    // Thousands of arguments would take longer to compile than what they
    // replace.
    constexpr size_t MaxDistinct = 32;
    DenseMap<Type *, Value *> Common;
    for (Instruction *I : reverse(Doomed)) {
      if (!I->use_empty()) {
        Value *&Argument = Common[I->getType()];
        if (!Argument || Doomed.size() <= MaxDistinct)
          Argument = Editor.addArgument(I->getType());
        I->replaceAllUsesWith(Argument);
      }
      I->eraseFromParent();
    }
    Editor.finish(/*KeepUnusedArguments=*/true);
  }
  dropUnusedDeclarations(P.module());
  return true;
}

/// Returns a value in place of storing it or computing on from it.
bool returnEarlierValue(Program &P, Selection &Chosen) {
  for (Function *F : editableFunctions(P)) {
    FunctionEditor Editor(*F);
    ReturnInst *Return = Editor.soleReturn();
    if (!Return)
      continue;
    const unsigned Before = F->getInstructionCount();
    std::optional<Value *> Result;
    if (Return->getReturnValue() && Chosen.take())
      Result = nullptr;
    const bool Voids = Result.has_value();
    bool DropsStores = false;
    for (Instruction &I : *Return->getParent())
      for (const bool WithStores : {true, false})
        if (isDataType(I.getType()) && (WithStores || I.hasOneUse()) &&
            Chosen.take())
          std::tie(Result, DropsStores) = std::pair(&I, WithStores);
    if (!Result)
      continue;
    for (Instruction &I : make_early_inc_range(instructions(*F)))
      if (isa<StoreInst>(I) && (DropsStores || I.getOperand(0) == *Result))
        I.eraseFromParent();
    Editor.setResult(*Result);
    dropDeadCode(*F);
    const bool Shrank = F->getInstructionCount() < Before;
    Editor.finish(/*KeepUnusedArguments=*/true);
    if (!Shrank && !Voids)
      return false;
  }
  dropUnusedDeclarations(P.module());
  return true;
}

/// Replaces an instruction by an operand of the same type.
bool bypassInstructions(Program &P, Selection &Chosen) {
  for (Function &F : P.module()) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      Value *Replacement = nullptr;
      for (Value *Operand : I.operand_values())
        if (Operand->getType() == I.getType() && Operand != &I &&
            !isa<UndefValue, Function>(Operand) && !I.isTerminator() &&
            Chosen.take())
          Replacement = Operand;
      if (Replacement) {
        I.replaceAllUsesWith(Replacement);
        I.eraseFromParent();
      }
    }
  }
  dropUnusedDeclarations(P.module());
  return true;
}

bool dropArguments(Program &P, Selection &Chosen) {
  for (Function *F : editableFunctions(P)) {
    FunctionEditor Editor(*F);
    for (Argument &Each : F->args())
      if (Each.use_empty() && Chosen.take())
        Editor.dropArgument(Each);
    Editor.finish(/*KeepUnusedArguments=*/true);
  }
  return true;
}

} // namespace lanefuzz
