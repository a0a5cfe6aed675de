// The reference: evaluates IR lane by lane, with no help from code generation.

#ifndef LANEFUZZ_EXECUTION_REFERENCE_EVALUATOR_H
#define LANEFUZZ_EXECUTION_REFERENCE_EVALUATOR_H

#include "execution/reference/Semantics.h"

#include "absl/status/statusor.h"
#include "llvm/ADT/DenseMap.h"

namespace lanefuzz {

/// Such as "add", for the instruction and for llvm.vp.add alike.
std::string operationName(const llvm::Instruction &I);

class Evaluator {
public:
  /// Fails, with a short cause, if \p F holds anything that the reference does
  /// not know.
  static absl::StatusOr<Evaluator> of(const llvm::Function &F);

  /// What the function returns. Nothing if these arguments lead to undefined
  /// behaviour, to a branch on an unknown lane, or to a very long loop.
  Outcome run(llvm::ArrayRef<Lanes> Arguments, unsigned VScale,
              Memory &Heap) const;

private:
  struct Rule {
    std::string Name;
    const Semantics *Whole = nullptr;
    const LaneSemantics *ByLane = nullptr;
  };
  class Frame;

  const llvm::Function *F = nullptr;
  llvm::DenseMap<const llvm::Instruction *, Rule> Rules;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_REFERENCE_EVALUATOR_H
