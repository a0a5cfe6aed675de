// Guesses at types and immediates for the target intrinsics in LLVM's table.

#ifndef LANEFUZZ_MUTATORS_OVERLOADGUESS_H
#define LANEFUZZ_MUTATORS_OVERLOADGUESS_H

#include "ir/IntrinsicSignature.h"
#include "mutators/Builder.h"
#include "targets/Configurations.h"

#include <map>
#include <optional>
#include <vector>

namespace lanefuzz {

struct Guess {
  llvm::Intrinsic::ID ID;
  llvm::SmallVector<llvm::Type *> Overloads;
  std::vector<uint64_t> Immediates;
};

/// A guess is a register type, and how each overloaded type relates to it.
/// Intrinsics with the same signature mostly take the same relations, so those
/// that worked are tried again.
class OverloadGuesser {
public:
  /// At any intrinsic, if \p Wanted is none.
  std::optional<Guess> guess(Builder &B, llvm::Intrinsic::ID Wanted);
  /// Reports that a call of \p ID compiled, perhaps the last guess.
  void noteUsable(llvm::Intrinsic::ID ID);

private:
  struct Recipe {
    std::vector<unsigned> Relations;
    std::vector<uint64_t> Immediates;
  };
  struct Candidate {
    IntrinsicSignature Signature;
    Domain Elements;
    unsigned Tries = 0;
    std::vector<Recipe> Successes;
  };

  struct Plan {
    Candidate *Subject;
    Recipe How;
    /// Which kind of element the register has.
    unsigned Element;
  };

  std::vector<Candidate> &candidatesOf(const TargetFamily &Target);
  std::optional<Guess> spellOut(Builder &B, const Plan &Tried);

  std::map<const TargetFamily *, std::vector<Candidate>> Candidates;
  /// What has worked on a machine, with other elements.
  std::map<const Machine *, std::vector<Plan>> Promising;
  std::map<uint64_t, std::vector<Recipe>> SuccessesByShape;
  std::optional<std::pair<const Machine *, Plan>> Last;
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_OVERLOADGUESS_H
