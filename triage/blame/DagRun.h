// One evaluation of all the terms of a trace, on the arguments of a call.

#ifndef LANEFUZZ_TRIAGE_BLAME_DAGRUN_H
#define LANEFUZZ_TRIAGE_BLAME_DAGRUN_H

#include "execution/harness/Trial.h"
#include "triage/blame/NodeValues.h"

namespace lanefuzz {

class DagRun {
public:
  /// The bits that nodes leave open get other values for each \p Variant.
  DagRun(const DagTrace &Trace, NodeValues &Nodes, const Harness &Calls,
         const Trial &Call, unsigned Variant);

  /// What a chain has done so far.
  struct Effects {
    /// Each byte that was stored, and how far down the chain.
    std::map<uint64_t, std::pair<unsigned, Lane>> Bytes;
    std::map<int64_t, Lanes> Registers;
    unsigned Depth = 0;
    bool StoredPastSlot = false;
  };
  /// One of the two is empty.
  struct Value {
    Lanes Held;
    Effects Done;
  };

  /// Null if it comes of a node that is not understood, or if the run holds too
  /// many values already.
  const Value *valueOf(DagTrace::Value Wanted);
  /// Takes \p New for \p Old from now on, if it is not understood.
  void inherit(DagTrace::Value New, DagTrace::Value Old);

  Lane byteAt(const Effects &Done, uint64_t Address) const;
  /// Whether only the function itself can see that byte.
  static bool isPrivate(uint64_t Address);

private:
  using Operands = std::vector<NodeValues::Operand>;

  void loadArguments();
  Lane fill(const Lane &Narrow, unsigned Width, uint64_t Salt) const;
  std::optional<Value> compute(DagTrace::Value Wanted);
  std::optional<Lanes> addressOf(unsigned Term, llvm::Type *Ty);
  std::optional<Value> access(DagTrace::Value Wanted, Effects Done,
                              const Operands &In);
  std::optional<Value> load(DagTrace::Value Wanted, const Effects &Done,
                            uint64_t Address, llvm::Type *Stored);

  const DagTrace &Trace;
  NodeValues &Nodes;
  const Harness &Calls;
  const Trial &Call;
  const unsigned Variant;
  std::map<DagTrace::Value, std::optional<Value>> Known;
  /// The lanes and the bytes in those.
  size_t Kept = 0;
  /// What virtual registers hold on entry.
  std::map<int64_t, Lanes> Incoming;
  std::map<uint64_t, Lane> Constants;
  /// The size of each stack slot, by its address.
  std::map<uint64_t, uint64_t> Slots;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_DAGRUN_H
