#include "mutators/generate/sweep/Extensions.h"

#include "ir/MainOperations.h"
#include "mutators/generate/sweep/Grammar.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct Extension {
  const Move *Added;
  /// The argument that it replaces, and the type that it starts from. Nothing
  /// if it follows the result.
  std::optional<std::pair<unsigned, Form>> Feeds;
};
} // namespace

static Value *resultOf(Function &F) {
  const ReturnInst *End = FunctionEditor(F).soleReturn();
  return End ? End->getReturnValue() : nullptr;
}

static Value *firstOperandOf(Value *Result) {
  const auto *I = dyn_cast<Instruction>(Result);
  return I && !isa<PHINode>(I) && I->getNumOperands() ? I->getOperand(0)
                                                      : nullptr;
}

static Program extend(const Program &Parent, const Extension &By) {
  Program P = Parent.clone();
  Function &F = *firstBodyOf(P);
  FunctionEditor Editor(F);
  Pen B(Editor);
  if (By.Feeds) {
    B.Last = B.argument(By.Feeds->second);
    F.getArg(By.Feeds->first)->replaceAllUsesWith(By.Added->Write(B));
  } else {
    B.SetInsertPoint(Editor.soleReturn());
    B.Last = resultOf(F);
    B.Earlier = firstOperandOf(B.Last);
    Value *Made = By.Added->Write(B);
    Editor.setResult(By.Added->Result.Is == Form::Void ? nullptr : Made);
  }
  Editor.finish(/*KeepUnusedArguments=*/false);
  return P;
}

std::vector<Program> extensionsOf(const Program &Parent, size_t Most,
                                  Random &Rng) {
  Function *F = firstBodyOf(Parent);
  if (!F || !FunctionEditor::canEdit(*F))
    return {};
  const Grammar &Rules = Grammar::everyday(Machine::of(Parent.Config, F));
  std::vector<Extension> After, Before;
  if (Value *Result = resultOf(*F);
      Result && Rules.Forms.contains(Form::of(Result->getType()))) {
    const Value *Earlier = firstOperandOf(Result);
    for (const Move &Each :
         Rules.movesOf(Form::of(Result->getType()),
                       Earlier ? Form::of(Earlier->getType()) : Form()))
      After.push_back({&Each});
  }
  for (const Argument &Given : F->args())
    if (const Form Of = Form::of(Given.getType());
        !Given.use_empty() && Rules.Forms.contains(Of))
      for (const auto &[Root, First] : Rules.producersOf(Of))
        Before.push_back({First, std::pair(Given.getArgNo(), Root)});
  Rng.shuffle(After);
  Rng.shuffle(Before);
  After.resize(
      std::min(After.size(),
               std::max(Most * 2 / 3, Most - std::min(Most, Before.size()))));
  append_range(After, ArrayRef(Before).take_front(Most - After.size()));
  std::vector<Program> Made;
  for (const Extension &Each : After)
    if (Program P = extend(Parent, Each); P.verify().ok())
      Made.push_back(std::move(P));
  return Made;
}

} // namespace lanefuzz
