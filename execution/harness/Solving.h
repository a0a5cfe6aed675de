// Works back from a value that a run should have had to the inputs that give
// it.

#ifndef LANEFUZZ_EXECUTION_HARNESS_SOLVING_H
#define LANEFUZZ_EXECUTION_HARNESS_SOLVING_H

#include "execution/reference/Evaluator.h"
#include "support/Random.h"
#include <map>

namespace lanefuzz {

/// Inputs that take the place of those that a set of arguments draws.
struct ChosenInputs {
  /// By the number of an argument and its lane.
  std::map<std::pair<unsigned, size_t>, llvm::APInt> Arguments;
  /// By address.
  std::map<uint64_t, std::pair<llvm::Type *, llvm::APInt>> Memory;
};

/// The ways that \p I can go: a truth value is false or true in all its lanes,
/// and a switch takes each of its cases. 0 for other instructions.
unsigned countWays(const llvm::Instruction &I);
/// The way that it has just gone, if its lanes agree.
std::optional<unsigned> wayTakenBy(const llvm::Instruction &I,
                                   const ValuesSoFar &Now);
/// Adds to \p Inputs what may make it go \p Way next time. That is a guess:
/// each operation is undone as if its other operands stayed as they are.
bool steer(const llvm::Instruction &I, unsigned Way, const ValuesSoFar &Now,
           Random &Rng, ChosenInputs &Inputs);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_HARNESS_SOLVING_H
