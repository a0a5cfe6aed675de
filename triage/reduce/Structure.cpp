// Reductions of functions, globals and blocks.

#include "compat/Ir.h"
#include "ir/FunctionEditor.h"
#include "triage/reduce/Reduction.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanefuzz {

SmallVector<Function *> editableFunctions(const Program &P) {
  SmallVector<Function *> Found;
  for (Function &F : P.module())
    if (FunctionEditor::canEdit(F))
      Found.push_back(&F);
  return Found;
}

bool dropFunctions(Program &P, Selection &Chosen) {
  for (Function &F : P.module()) {
    if (!F.isDeclaration() && Chosen.take()) {
      F.deleteBody();
      F.setComdat(nullptr);
    }
  }
  dropUnusedDeclarations(P.module());
  return true;
}

bool dropGlobals(Program &P, Selection &Chosen) {
  Module &M = P.module();
  if (!M.named_metadata_empty() && Chosen.take()) {
    StripDebugInfo(M);
    for (NamedMDNode &Node : make_early_inc_range(M.named_metadata()))
      M.eraseNamedMetadata(&Node);
  }
  if (!M.getModuleInlineAsm().empty() && Chosen.take())
    compat::dropModuleAssembly(M);
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    if (Chosen.take()) {
      Alias.replaceAllUsesWith(Alias.getAliasee());
      Alias.eraseFromParent();
    }
  }
  for (GlobalVariable &Variable : make_early_inc_range(M.globals())) {
    Variable.removeDeadConstantUsers();
    if ((!Variable.use_empty() && Variable.isDeclaration()) || !Chosen.take())
      continue;
    Variable.setInitializer(nullptr);
    Variable.setLinkage(GlobalValue::ExternalLinkage);
    Variable.setComdat(nullptr);
    if (Variable.use_empty())
      Variable.eraseFromParent();
  }
  return true;
}

/// Makes \p Block go on to \p Next alone.
static void keepSuccessor(BasicBlock &Block, BasicBlock *Next) {
  Instruction *Old = Block.getTerminator();
  bool Kept = false;
  for (BasicBlock *Successor : successors(Old))
    if (Successor != Next || std::exchange(Kept, true))
      Successor->removePredecessor(&Block, /*KeepOneInputPHIs=*/true);
  IRBuilder<>(&Block, Old->getIterator()).CreateBr(Next);
  Old->eraseFromParent();
}

bool dropBranches(Program &P, Selection &Chosen) {
  for (Function &F : P.module()) {
    if (F.isDeclaration())
      continue;
    for (BasicBlock &Block : F) {
      Instruction *End = Block.getTerminator();
      if ((!compat::isBranch(End) && !isa<SwitchInst>(End)) ||
          End->getNumSuccessors() < 2)
        continue;
      BasicBlock *Next = nullptr;
      for (BasicBlock *Successor : successors(End))
        if (Chosen.take())
          Next = Successor;
      if (Next)
        keepSuccessor(Block, Next);
    }
    const bool CanJoin = any_of(drop_begin(F), [](const BasicBlock &Block) {
      return pred_empty(&Block) ||
             (Block.getSinglePredecessor() &&
              Block.getSinglePredecessor()->getSingleSuccessor());
    });
    if (CanJoin && Chosen.take()) {
      const size_t Before = F.size();
      EliminateUnreachableBlocks(F);
      for (BasicBlock &Block : make_early_inc_range(F))
        MergeBlockIntoPredecessor(&Block);
      if (F.size() == Before)
        return false;
    }
  }
  return true;
}

} // namespace lanefuzz
