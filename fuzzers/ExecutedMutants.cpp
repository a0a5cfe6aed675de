#include "fuzzers/ExecutedMutants.h"

#include "execution/Hardware.h"
#include "ir/FastMath.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

bool isWorthExecuting(const Mutator::Mutant &Made) {
  // A guess is a lone call on a machine that no emulator has, and would mostly
  // be compared with itself.
  return isLoadable(Made.P.Config) && !mutationKinds()[Made.Kind].IsGuess;
}

std::optional<Program> withExactMath(const Program &P) {
  Program Exact = P.clone();
  bool HadFlags = false;
  for (Function &F : Exact.module())
    for (Instruction &I : instructions(F))
      HadFlags |= dropFastMathFlags(I);
  return HadFlags ? std::optional(std::move(Exact)) : std::nullopt;
}

} // namespace lanefuzz
