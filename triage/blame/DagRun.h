// One evaluation of all the terms of a trace, on the arguments of a call.

#ifndef LANEFUZZ_TRIAGE_BLAME_DAGRUN_H
#define LANEFUZZ_TRIAGE_BLAME_DAGRUN_H

#include "execution/harness/Trial.h"
#include "triage/blame/NodeValues.h"

namespace lanefuzz {

class DagRun {
public:
  /// The bits that nodes leave open get other values for each \p Variant. With
  /// a \p World other than 0, registers and memory hold fresh values.
  DagRun(const DagTrace &Trace, NodeValues &Nodes, const Harness &Calls,
         const Trial &Call, unsigned Variant, unsigned World = 0);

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
    /// Whether a node in it is only taken to mean what it has replaced.
    bool IsAssumed = false;
    /// The first term in it that was given a boolean of the wrong form, and the
    /// first whose value belies its known bits or its sign bits; or 0.
    unsigned Misled = 0, Belied = 0;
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
  std::optional<Value> apply(DagTrace::Value Wanted, Effects Done, Operands In);
  std::optional<Value> access(DagTrace::Value Wanted, Effects Done,
                              const NodeValues::Plain &Form);
  MaybeLanes load(DagTrace::Value Wanted, const Effects &Done, uint64_t Address,
                  llvm::Type *Stored, llvm::Type *Ty);
  bool store(Effects &Done, uint64_t Address, llvm::Type *Stored,
             Lanes Written);
  Lane freshLane(llvm::Type *Ty, uint64_t Salt) const;

  const DagTrace &Trace;
  NodeValues &Nodes;
  const Harness &Calls;
  const Trial &Call;
  const unsigned Variant, World;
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
