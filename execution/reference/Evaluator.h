// The reference: evaluates IR lane by lane, with no help from code generation.

#ifndef LANEFUZZ_EXECUTION_REFERENCE_EVALUATOR_H
#define LANEFUZZ_EXECUTION_REFERENCE_EVALUATOR_H

#include "execution/reference/FloatRules.h"
#include "execution/reference/TargetCalls.h"
#include "ir/OperationNames.h"
#include "support/Status.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace lanefuzz {

/// What one evaluation runs in.
struct Environment {
  Environment(unsigned VScale, Memory &Heap) : VScale(VScale), Heap(Heap) {}

  unsigned VScale;
  Memory &Heap;
  /// The variables that lie in the block. The evaluator adds the constants.
  Addresses Globals;
  /// May be null.
  CallOracle *Oracle = nullptr;
  /// How many more lanes may be computed.
  int64_t Budget = 50000;
  LengthChoice Choice;
  /// The functions that have been entered.
  llvm::SmallPtrSet<const llvm::Function *, 4> Entered;
};

class Evaluator {
public:
  /// For a module that is self-contained. Fails, with a short cause, if it
  /// holds anything that the reference does not know.
  static absl::StatusOr<Evaluator> of(const llvm::Module &M);

  llvm::RoundingMode rounding() const { return Rounding; }

  /// What \p F returns. Nothing if these arguments lead to undefined behaviour,
  /// to a branch on an unknown lane, or past the budget.
  Outcome run(const llvm::Function &F, llvm::ArrayRef<Lanes> Arguments,
              Environment &World) const;

private:
  struct Rule {
    std::string Name;
    const Semantics *Whole = nullptr;
    const LaneSemantics *ByLane = nullptr;
    NaNUse NaNs = NaNUse::Moves;
  };
  class Frame;

  absl::Status addRule(const llvm::Instruction &I);

  llvm::RoundingMode Rounding = llvm::RoundingMode::NearestTiesToEven;
  llvm::DenseMap<const llvm::Instruction *, Rule> Rules;
};

} // namespace lanefuzz

#endif
