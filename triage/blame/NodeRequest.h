// One node whose value is wanted.

#ifndef LANEFUZZ_TRIAGE_BLAME_NODEREQUEST_H
#define LANEFUZZ_TRIAGE_BLAME_NODEREQUEST_H

#include "triage/blame/NodeValues.h"

namespace lanefuzz {

struct NodeRequest {
  const DagTrace::Term &Node;
  std::string Name;
  unsigned Result;
  llvm::Type *Ty;
  llvm::ArrayRef<NodeValues::Operand> In;
  NodeValues::Filler Fill;

  size_t count() const { return countLanes(Ty, 1); }
  /// \p Each as a lane of the result. Operands may be wider than lanes.
  Lane fitted(Lane Each) const {
    if (Each.Bits.getBitWidth() < widthOf(Ty))
      return Fill(Each, widthOf(Ty));
    Each.Bits = Each.Bits.trunc(widthOf(Ty));
    return Each;
  }
  uint64_t number(unsigned Index) const {
    const Lane &Each = In[Index].Value.front();
    return Each.Known ? Each.Bits.getLimitedValue(UINT32_MAX) : UINT32_MAX;
  }
  /// Lane \p Index of \p From, or an unknown one.
  Lane pick(llvm::ArrayRef<Lane> From, uint64_t Index) const {
    return Index < From.size() ? fitted(From[Index]) : unknownLane(Ty);
  }
  Lanes generate(llvm::function_ref<Lane(size_t)> Make) const {
    Lanes Made;
    for (const size_t Index : llvm::seq(count()))
      Made.push_back(Make(Index));
    return Made;
  }
};

/// For the names in DagNodes::Meanings that no generic node has. Nothing for
/// any other.
MaybeLanes moveAsTargetsDo(const NodeRequest &R,
                           const llvm::DataLayout &Layout);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_NODEREQUEST_H
