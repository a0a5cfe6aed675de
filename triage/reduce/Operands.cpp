// Reductions of constants and shuffle masks.

#include "ir/FunctionEditor.h"
#include "support/VectorTypes.h"
#include "triage/reduce/Reduction.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

/// A constant that is left is then known to matter.
bool operandsToArguments(Program &P, Selection &Chosen) {
  for (Function *F : editableFunctions(P)) {
    FunctionEditor Editor(*F);
    for (Instruction &I : instructions(*F)) {
      for (Use &Operand : I.operands()) {
        // These read better as they are, and a variable would be no simpler.
        const bool IsIdiom = (isa<ShuffleVectorInst, InsertElementInst>(I) &&
                              isa<PoisonValue>(Operand)) ||
                             (isa<ExtractElementInst, InsertElementInst>(I) &&
                              &Operand == I.op_end() - 1);
        if (isa<Constant>(Operand) && !IsIdiom && acceptsAnyValue(Operand) &&
            Chosen.take())
          Operand.set(Editor.addArgument(Operand->getType()));
      }
    }
    Editor.finish(/*KeepUnusedArguments=*/true);
  }
  return true;
}

/// Replaces an instruction that has only constant operands by its value.
bool foldInstructions(Program &P, Selection &Chosen) {
  for (Function &F : P.module()) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      Constant *Folded =
          I.use_empty()
              ? nullptr
              : ConstantFoldInstruction(&I, P.module().getDataLayout());
      // LLVM gives a bitcast between uneven lanes the wrong number of them.
      if (Folded && Folded->getType() == I.getType() &&
          !isa<UndefValue>(Folded) && Chosen.take()) {
        I.replaceAllUsesWith(Folded);
        I.eraseFromParent();
      }
    }
  }
  dropUnusedDeclarations(P.module());
  return true;
}

/// Simpler constants than \p C, the simplest first.
static SmallVector<Constant *> simplerThan(Constant &C) {
  Type *Ty = C.getType();
  if ((!Ty->isIntOrIntVectorTy() && !Ty->isFPOrFPVectorTy()) ||
      C.isNullValue() || isa<PoisonValue>(C))
    return {};
  Constant *One = Ty->isIntOrIntVectorTy() ? ConstantInt::get(Ty, 1)
                                           : ConstantFP::get(Ty, 1.0);
  SmallVector<Constant *> Simpler = {Constant::getNullValue(Ty)};
  if (&C == One)
    return Simpler;
  Simpler.push_back(One);
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty);
      Vector && !C.getSplatValue())
    for (const unsigned Lane : {0U, lanesOf(Ty) - 1})
      if (Constant *Element = C.getAggregateElement(Lane);
          Element && !isa<UndefValue>(Element))
        Simpler.push_back(
            ConstantVector::getSplat(Vector->getElementCount(), Element));
  return Simpler;
}

bool simplifyConstants(Program &P, Selection &Chosen) {
  for (Function &F : P.module())
    for (Instruction &I : instructions(F))
      for (Use &Operand : I.operands())
        if (auto *C = dyn_cast<Constant>(Operand);
            C && (acceptsAnyValue(Operand) &&
                  (C->getType()->isVectorTy() || !isa<CallBase>(I))))
          for (Constant *Simpler : simplerThan(*C))
            if (Chosen.take())
              Operand.set(Simpler);
  return true;
}

/// Moves a mask toward the identity, or else toward a splat of lane 0.
bool simplifyMasks(Program &P, Selection &Chosen) {
  for (Function &F : P.module()) {
    for (Instruction &I : instructions(F)) {
      auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I);
      if (!Shuffle || I.getType()->isScalableTy())
        continue;
      SmallVector<int> Mask(Shuffle->getShuffleMask());
      if (all_of(Mask, [](int Source) { return Source == 0; }))
        continue;
      // With a poison second operand, only lanes of the first are defined.
      const int Sources = static_cast<int>(lanesOf(I.getOperand(0)->getType()));
      for (const auto &[Lane, Source] : enumerate(Mask))
        if (const int Plain = static_cast<int>(Lane) % Sources;
            Source != Plain && Chosen.take())
          Source = Plain;
      Shuffle->setShuffleMask(Mask);
    }
  }
  return true;
}

} // namespace lanefuzz
