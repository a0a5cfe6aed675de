// Records the steps of SelectionDAG, and leaves out those of one sort.

#ifndef LANEFUZZ_CODEGEN_PROBE_TRACER_H
#define LANEFUZZ_CODEGEN_PROBE_TRACER_H

#include "codegen/probe/DagTrace.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/SelectionDAG.h"

#include <functional>
#include <set>

namespace lanefuzz {

class Tracer {
public:
  /// \p Deliver is given the trace once, and may be null. \p Veto is the key of
  /// the steps to leave out, or 0.
  Tracer(std::function<void(llvm::StringRef)> Deliver, uint64_t Veto);
  ~Tracer();

  /// \p Graph is null once a block is done.
  void enter(llvm::SelectionDAG *Graph, DagPhase Entered);
  /// Delivers what there is, and records no more.
  void finish();

  /// Calls \p Apply, unless the step is vetoed. Then the result is false.
  bool step(DagTrace::Relation How, llvm::SDValue Old,
            llvm::ArrayRef<llvm::SDValue> New,
            llvm::function_ref<void()> Apply = nullptr);

  /// Calls \p Select, and watches the complex patterns of \p Selector.
  void watchSelection(void *Selector, llvm::function_ref<void()> Select);

private:
  struct Birth {
    uint64_t Serial = 0;
    std::vector<uint64_t> Stack;
    unsigned LastTerm = 0;
  };
  struct Watch;

  DagTrace::Value intern(llvm::SDValue Value);
  /// The node that says most about \p New. Null if the step did not make it.
  const llvm::SDNode *madeFor(llvm::SDValue Old, llvm::SDValue New) const;

  std::function<void(llvm::StringRef)> Deliver;
  const uint64_t Veto;
  llvm::SelectionDAG *Dag = nullptr;
  DagPhase Phase = DagPhase::None;
  std::unique_ptr<Watch> Watching;
  uint64_t Serial = 0, PhaseStart = 0;
  llvm::DenseMap<const llvm::SDNode *, Birth> Births;
  /// Valid until the DAG changes.
  llvm::DenseMap<const llvm::SDNode *, unsigned> Interned;
  llvm::StringMap<unsigned> TermsByText;
  std::set<std::pair<DagTrace::Value, DagTrace::Value>> Lowered;
  DagTrace Trace;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PROBE_TRACER_H
