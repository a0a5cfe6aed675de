// Picks mutations, and lets through only mutants that are worth compiling.

#ifndef LANEFUZZ_MUTATORS_MUTATOR_H
#define LANEFUZZ_MUTATORS_MUTATOR_H

#include "mutators/Steering.h"
#include "mutators/TargetIntrinsics.h"
#include "mutators/generate/Sketch.h"
#include "mutators/mutate/Registry.h"

namespace lanefuzz {

/// What a mutation or a source of programs has earned. Holds no pointers.
struct Yield {
  uint64_t Runs, Executed, NewCoverage, Failures, NewFindings, Nanoseconds;
};
using YieldTable = std::array<Yield, MaxMutationKinds>;

/// How much more or less than its own weight a mutation is used, by its yield.
double boostOf(const YieldTable &Yields, unsigned Kind);

/// Roughly the time that \p M takes to compile. Small inputs find the same bugs
/// sooner.
unsigned costOf(const llvm::Module &M);

struct Mutant {
  Program P;
  /// The mutation that did most to make it. Null if there was none.
  const MutationKind *Kind = nullptr;
};

/// A mutant passes the IR verifier, uses only types and target intrinsics that
/// its machine has, keeps its results live, and is no larger than a set limit
/// unless its parent was. It shares the context of its parent.
class Mutator {
public:
  Mutator(const Configurations &Configs, TargetIntrinsics &Intrinsics,
          Random &Rng)
      : Configs(Configs), Intrinsics(Intrinsics), Rng(Rng) {}

  /// Writes a new program in about \p Steps steps, with the flags and the
  /// context of \p Sibling. Its function is empty if no first step was
  /// admitted.
  Mutant grow(const Program &Sibling, Purpose For, unsigned Steps);
  /// Nothing if several attempts have failed.
  std::optional<Mutant> mutate(const Program &Parent, Purpose For);
  /// One attempt at one mutation.
  std::optional<Program> apply(const MutationKind &Kind, const Program &Parent);

  Materials Sources;
  /// Optional: avoids what is known to fail.
  const Steering *Steer = nullptr;
  /// Optional: shifts weight toward the mutations that find coverage.
  const YieldTable *Yields = nullptr;
  /// Optional: a further condition on every mutant.
  std::function<bool(const Program &)> Accept;
  /// Leaves out the lone guesses at target intrinsics, which drop their parent.
  bool IsAimed = false;
  /// How often grow() tries for its first step.
  unsigned FirstAttempts = 1000;

private:
  const MutationKind &pick(Purpose For, bool MayStart);
  bool admits(const Program &Candidate, const Program &Parent);
  /// \p P, or what \p Kind makes of it \p Percent times in a hundred.
  Program perhaps(unsigned Percent, const MutationKind &Kind, Program P);

  const Configurations &Configs;
  TargetIntrinsics &Intrinsics;
  Random &Rng;
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_MUTATOR_H
