// Every mutation, with a weight for each purpose.

#ifndef LANEFUZZ_MUTATORS_MUTATE_REGISTRY_H
#define LANEFUZZ_MUTATORS_MUTATE_REGISTRY_H

#include "mutators/Mutation.h"
#include <array>

namespace lanefuzz {

enum class Purpose : uint8_t {
  /// Any change that may reach other code in LLVM.
  Anything,
  /// A change that mostly keeps the shape.
  Detail,
  /// A small change to a shape that a combine has accepted. The combine must
  /// either turn the result down, or still get it right.
  NearMiss,
  /// The near misses that make one of several like parts differ.
  Unevenness,
  Shrinking,
  /// A step in writing a new program: of any kind, or of everyday operations.
  Growth,
  PlainGrowth,
};

struct MutationKind {
  enum Trait : uint8_t {
    /// It writes into an empty function, so a parent is dropped.
    Starts = 1,
    NeedsDonor = 2,
    NeedsSketch = 4,
    /// It writes the same computation in another way.
    KeepsMeaning = 8,
    /// Its machine is one that no emulator has.
    IsGuess = 16,
    /// It breaks one of the conditions that rewrites test, in only a few ways.
    IsSimple = 32,
  };

  const char *Name;
  bool (*Apply)(MutationContext &);
  /// By Purpose.
  std::array<double, 7> Weights;
  /// How many of its mutants in a hundred go through the passes that follow
  /// selection, whatever they select.
  unsigned PercentLate = 5;
  unsigned Traits = 0;
  /// The name of a mutation that follows this one a third of the time.
  const char *Then = nullptr;

  unsigned index() const;
};

constexpr size_t MaxMutationKinds = 80;
llvm::ArrayRef<MutationKind> mutationKinds();
/// There must be one.
const MutationKind &mutationNamed(llvm::StringRef Name);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_MUTATE_REGISTRY_H
