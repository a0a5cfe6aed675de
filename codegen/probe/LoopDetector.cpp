#include "codegen/probe/LoopDetector.h"

#include "support/Random.h"

#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/SelectionDAG.h"

using namespace llvm;

namespace lanefuzz {

constexpr uint64_t SampleLength = 1000;

/// More rewrites than any phase that ends needs for a DAG of this size.
static uint64_t patienceFor(const SelectionDAG &Dag) {
  return 5000 + 100 * Dag.allnodes_size();
}

/// Ignores addresses and the order of nodes, which differ between rounds.
static uint64_t stateOf(const SelectionDAG &Dag) {
  auto Describe = [](const SDNode &Node) {
    const auto *Number = dyn_cast<ConstantSDNode>(&Node);
    return stableHash(Node.getOpcode(), Node.getValueType(0).getRawBits(),
                      Number ? hash_value(Number->getAPIntValue())
                             : hash_code(0));
  };
  uint64_t State = 0;
  for (const SDNode &Node : Dag.allnodes()) {
    // A loop may leave dead nodes behind in every round.
    if (Node.use_empty())
      continue;
    uint64_t Hash = Describe(Node);
    for (const SDValue Operand : Node.op_values())
      Hash = stableHash(Hash, Operand ? Describe(*Operand.getNode()) : 0,
                        Operand.getResNo());
    State += Hash;
  }
  // The two largest values are reserved by DenseSet.
  return State >> 1;
}

LoopDetector::LoopDetector(const SelectionDAG &Dag)
    : Dag(Dag), SampleStart(patienceFor(Dag)) {}

bool LoopDetector::repeatsAfter(const SDNode &Node, bool IsNew) {
  if (++Rewrites < SampleStart)
    return false;
  if (Rewrites == SampleStart && Rewrites < patienceFor(Dag)) {
    // The DAG has grown, as it does when a wide vector is split.
    SampleStart = std::max(2 * Rewrites, patienceFor(Dag));
    return false;
  }
  States.insert(stateOf(Dag));
  if (Node.getNumOperands() > 0) {
    std::vector<std::string> &Names = IsNew ? Created : Updated;
    if (std::string Name = Node.getOperationName(&Dag);
        !is_contained(Names, Name))
      Names.push_back(std::move(Name));
  }
  if (Rewrites < SampleStart + SampleLength)
    return false;
  if (set_is_subset(States, EarlierStates))
    return true;
  EarlierStates = std::exchange(States, {});
  Created.clear();
  Updated.clear();
  SampleStart = 2 * Rewrites;
  return false;
}

std::string LoopDetector::cycle() const {
  std::vector<std::string> Names = Created.empty() ? Updated : Created;
  // A sample starts anywhere in the cycle, but the name must not.
  std::rotate(Names.begin(), min_element(Names), Names.end());
  return join(Names, " -> ");
}

} // namespace lanefuzz
