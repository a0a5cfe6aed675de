// Recognises a phase that keeps rewriting a DAG back into itself.

#ifndef LANEFUZZ_CODEGEN_PROBE_LOOPDETECTOR_H
#define LANEFUZZ_CODEGEN_PROBE_LOOPDETECTOR_H

#include "llvm/ADT/DenseSet.h"

#include <cstdint>
#include <string>
#include <vector>

namespace llvm {
class SDNode;
class SelectionDAG;
} // namespace llvm

namespace lanefuzz {

/// A count of rewrites proves nothing, since a large input needs many. Nor does
/// one repeated state, since a combine may build nodes and give up. So once a
/// phase has rewritten far more than the DAG's size explains, this samples the
/// DAG's states for a while, waits as long again, and samples once more. If the
/// second sample holds nothing new, the phase is going round in circles.
class LoopDetector {
public:
  explicit LoopDetector(const llvm::SelectionDAG &Dag);

  /// Counts the creation or the update of \p Node. True if the DAG is looping.
  bool repeatsAfter(const llvm::SDNode &Node, bool IsNew);

  /// The opcodes that the loop rebuilds, in order, as "a -> b -> c".
  std::string cycle() const;

private:
  const llvm::SelectionDAG &Dag;
  uint64_t Rewrites = 0;
  uint64_t SampleStart;
  llvm::DenseSet<uint64_t> EarlierStates;
  llvm::DenseSet<uint64_t> States;
  std::vector<std::string> Created;
  std::vector<std::string> Updated;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PROBE_LOOPDETECTOR_H
