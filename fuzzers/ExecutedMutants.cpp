#include "fuzzers/ExecutedMutants.h"

#include "execution/Hardware.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

bool isWorthExecuting(const Mutator::Mutant &Made) {
  // A guess is a lone call on a machine that no emulator has, and would mostly
  // be compared with itself.
  return isLoadable(Made.P.Config) &&
         mutationKinds()[Made.Kind].Apply != guessIntrinsic;
}

std::optional<Program> withExactMath(const Program &P) {
  Program Exact = P.clone();
  bool HadFlags = false;
  for (Function &F : Exact.module())
    for (Instruction &I : instructions(F))
      if (isa<FPMathOperator>(I) && I.getFastMathFlags().any()) {
        I.copyFastMathFlags(FastMathFlags());
        HadFlags = true;
      }
  return HadFlags ? std::optional(std::move(Exact)) : std::nullopt;
}

} // namespace lanefuzz
