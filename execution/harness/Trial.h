// One call of a function, as the reference makes it.

#ifndef LANEFUZZ_EXECUTION_HARNESS_TRIAL_H
#define LANEFUZZ_EXECUTION_HARNESS_TRIAL_H

#include "execution/harness/Harness.h"
#include "execution/reference/Evaluator.h"

namespace lanefuzz {

struct Trial {
  /// The number of its set of arguments.
  unsigned Set;
  unsigned VScale;
  std::vector<Lanes> Arguments;
  Memory Heap;
  /// Where the objects lie in this call.
  std::vector<Harness::Object> Objects;
  /// A page of the block that must not be touched, or 0.
  unsigned ClosedPage = 0;
  /// Whether a pointer's object ends or starts at memory that faults.
  bool IsFenced = false;
  llvm::RoundingMode Rounding = llvm::RoundingMode::NearestTiesToEven;
  Exceptions Flags;
  /// Other results that are right too.
  std::vector<Memory> Alternatives;
  /// Whether anything that the call returned or wrote is known.
  bool HasKnownEffect = false;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 4> Entered;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_HARNESS_TRIAL_H
