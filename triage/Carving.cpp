#include "triage/Carving.h"

#include "ir/FunctionEditor.h"
#include "ir/LoneOperation.h"
#include "ir/Slice.h"
#include "oracles/Judge.h"
#include "support/Process.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

std::optional<Failure> carveWrongCode(const Program &Whole,
                                      const Toolchain &Tools, Deadline End) {
  std::vector<Instruction *> Roots;
  for (Function &F : Whole.module())
    for (Instruction &I : instructions(F))
      if (isSliced(I) && !isa<LoadInst>(I) &&
          (isa<StoreInst>(I) || isDataType(I.getType())))
        Roots.push_back(&I);
  std::ranges::stable_partition(Roots, [](Instruction *I) {
    return I->getNumOperands() && (I->getType()->isVectorTy() ||
                                   I->getOperand(0)->getType()->isVectorTy());
  });
  StringSet<> Seen;
  // A deep slice keeps what a combine knows of its operands. A shallow one is
  // defined for more arguments.
  for (const unsigned Depth : {5, 12, 2})
    for (Instruction *Root : Roots) {
      if (End.hasPassed() || stopRequested())
        return std::nullopt;
      std::optional<Program> Part = sliceOf(Whole, *Root, Depth);
      if (!Part || !Seen.insert(Part->toText()).second)
        continue;
      if (Diagnosis Found = judgeExecution(Tools, *Part, {CallPlan::FewSets});
          Found.isFinding())
        return Failure{std::move(*Part), std::move(Found)};
    }
  return std::nullopt;
}

} // namespace lanefuzz
