// Picks mutations, and lets through only mutants that are worth compiling.

#ifndef LANEFUZZ_MUTATORS_MUTATOR_H
#define LANEFUZZ_MUTATORS_MUTATOR_H

#include "mutators/Mutation.h"
#include "mutators/Sketch.h"
#include "mutators/Steering.h"
#include "mutators/TargetIntrinsics.h"

#include <functional>

namespace lanefuzz {

struct MutationKind {
  const char *Name;
  double Weight;
  bool (*Apply)(MutationContext &);
  /// Its weight where mutants are to stay near their parent.
  double NearWeight = 0;
  /// How many of its mutants in a hundred go through the passes that follow
  /// selection, whatever they select.
  unsigned PercentLate = 5;
  /// Writes a lone call into an empty function, and drops the parent.
  bool IsGuess = false;
};

/// The row whose Apply is null generates a program from nothing.
llvm::ArrayRef<MutationKind> mutationKinds();
inline unsigned generationKind() { return mutationKinds().size() - 1; }

/// What each row of mutationKinds() has earned. Holds no pointers.
struct Yield {
  uint64_t Runs;
  uint64_t NewCoverage;
  uint64_t Failures;
  uint64_t NewFindings;
};
using YieldTable = std::array<Yield, 48>;

/// How much more or less than its own weight a mutation is used, by its yield.
double boostOf(const YieldTable &Yields, unsigned Kind);

/// Roughly the time that \p M takes to compile. Small inputs find the same bugs
/// sooner.
unsigned costOf(const llvm::Module &M);

/// A mutant passes the IR verifier, uses only types and target intrinsics that
/// its machine has, keeps its results live, and is no larger than a set limit
/// unless its parent was.
class Mutator {
public:
  struct Mutant {
    Program P;
    /// An index into mutationKinds().
    unsigned Kind;
  };

  Mutator(const Configurations &Configs, TargetIntrinsics &Intrinsics,
          Random &Rng)
      : Configs(Configs), Intrinsics(Intrinsics), Rng(Rng) {}

  /// A new program of about \p Operations operations.
  Program generate(const Flags &Config, unsigned Operations);
  /// A new program of the few operations that combines look for.
  Program generateShape(const Flags &Config);
  /// One attempt at a small expression of everyday operations.
  std::optional<Program> generateTree(const Flags &Config);
  /// One attempt at a new program after \p Shape.
  std::optional<Program> generate(const Flags &Config, const Sketch &Shape);
  /// \p Parent may be null, and so may \p Donor.
  Mutant mutate(const Program *Parent, const Input *Donor = nullptr);
  /// One attempt at \p Parent with other flags.
  std::optional<Mutant> reconfigure(const Program &Parent);
  /// One attempt at one mutation.
  std::optional<Program> apply(const MutationKind &Kind, const Program &Parent,
                               const Input *Donor = nullptr);

  /// Optional: avoids what is known to fail.
  const Steering *Steer = nullptr;
  /// Optional: shifts weight toward the mutations that find coverage.
  const YieldTable *Yields = nullptr;
  /// Optional: a further condition on every mutant.
  std::function<bool(const Program &)> Accept;
  /// Optional: see Workbench.
  llvm::ArrayRef<std::string> Favoured;
  /// Prefers the mutations that change a detail and keep the shape.
  bool StaysNear = false;
  /// Leaves out the lone guesses at target intrinsics, which drop their parent.
  bool IsAimed = false;
  /// How often generate() tries for its first operation, before it returns
  /// none.
  unsigned FirstAttempts = 1000;

private:
  bool admits(const Program &Candidate, const Program &Parent);
  /// What \p Write makes of an empty function, if that is admitted.
  std::optional<Program>
  fill(const Flags &Config, llvm::function_ref<bool(MutationContext &)> Write);
  unsigned pickKind(const Program &Parent);
  /// A lone call of a target intrinsic, in the context of \p Sibling.
  std::optional<Program> guess(const Program &Sibling);

  const Configurations &Configs;
  TargetIntrinsics &Intrinsics;
  Random &Rng;
  /// The flags of the last program that mutate() had to generate.
  std::optional<Flags> Lately;
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_MUTATOR_H
