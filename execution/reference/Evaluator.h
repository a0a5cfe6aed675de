// The reference: evaluates IR lane by lane, with no help from code generation.

#ifndef LANEFUZZ_EXECUTION_REFERENCE_EVALUATOR_H
#define LANEFUZZ_EXECUTION_REFERENCE_EVALUATOR_H

#include "execution/reference/Exceptions.h"
#include "execution/reference/FloatRules.h"
#include "execution/reference/TargetCalls.h"
#include "ir/OperationNames.h"
#include "support/Status.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace lanefuzz {

/// The values of a function that is being evaluated.
struct ValuesSoFar {
  /// Empty for one that has not been computed.
  llvm::function_ref<llvm::ArrayRef<Lane>(const llvm::Value *)> Of;
  /// Whether its arguments are those of the evaluation.
  bool IsOutermost;
};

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
  llvm::RoundingMode Rounding = llvm::RoundingMode::NearestTiesToEven;
  Exceptions Flags;
  MachineState State;
  uint16_t FrozenLanes = 0;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 4> Entered;
  /// Optional: is told of each instruction that has a result, and of each
  /// switch.
  std::function<void(const llvm::Instruction &, const ValuesSoFar &)> OnStep;
};

class Evaluator {
public:
  /// For a module that is self-contained. Fails, with a short cause, if it
  /// holds anything that the reference does not know.
  static absl::StatusOr<Evaluator> of(const llvm::Module &M);

  /// Whether it has a rule for the operation of \p I.
  static bool knows(const llvm::Instruction &I) {
    return Evaluator().addRule(I).ok();
  }

  /// Dynamic if it may be evaluated in any.
  llvm::RoundingMode rounding() const { return Rounding; }

  /// What \p F returns. Nothing if these arguments lead to undefined behaviour,
  /// to a branch on an unknown lane, or past the budget.
  MaybeLanes run(const llvm::Function &F, llvm::ArrayRef<Lanes> Arguments,
                 Environment &World) const;

private:
  struct Rule {
    std::string Name;
    const Semantics *Whole = nullptr;
    const LaneSemantics *ByLane = nullptr;
    NaNUse NaNs = NaNUse::Moves;
    /// Whether a signaling NaN has to come out quiet.
    bool Quiets = false;
  };
  class Frame;

  absl::Status addRule(const llvm::Instruction &I);

  llvm::RoundingMode Rounding = llvm::RoundingMode::NearestTiesToEven;
  llvm::DenseMap<const llvm::Instruction *, Rule> Rules;
};

} // namespace lanefuzz

#endif
