#include "codegen/CostModel.h"

#include "codegen/Pipeline.h"
#include "compat/Backend.h"
#include "compat/Options.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace lanefuzz {

bool hasValidCosts(const Program &P) {
  if (!applyFlags(P.Config).ok())
    return false;
  compat::shareOptions(P.context());
  compat::applyAttributeFlags(P.module());
  const std::unique_ptr<TargetMachine> Machine = createTargetMachine(P.Config);
  return all_of(P.module(), [&](const Function &F) {
    if (F.isDeclaration())
      return true;
    const TargetTransformInfo Costs = Machine->getTargetTransformInfo(F);
    return all_of(instructions(F), [&](const Instruction &I) {
      return Costs
          .getInstructionCost(&I, TargetTransformInfo::TCK_RecipThroughput)
          .isValid();
    });
  });
}

} // namespace lanefuzz
