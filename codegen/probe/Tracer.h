// Records the steps of SelectionDAG and of GlobalISel, and who edits what in
// other passes. It can leave out one sort of step of SelectionDAG.

#ifndef LANEFUZZ_CODEGEN_PROBE_TRACER_H
#define LANEFUZZ_CODEGEN_PROBE_TRACER_H

#include "codegen/probe/DagTrace.h"

#include "codegen/probe/GenericSteps.h"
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

  /// Calls \p Select, which takes \p Root, and watches the patterns of \p
  /// Selector.
  void watchSelection(void *Selector, const llvm::SDNode &Root,
                      llvm::function_ref<void()> Select);

  /// Selection is making a machine node.
  void noteChoice(unsigned Opcode);

  /// A pass is making an instruction of IR, or changing one of machine code.
  void noteEdit(llvm::StringRef Opcode);
  void noteEdit(const llvm::MachineFunction &In,
                const llvm::MachineInstr &Edited);
  /// After an instruction has been erased, and after \p EndedPass of
  /// GlobalISel.
  void lookAt(const llvm::MachineFunction &Changed,
              llvm::StringRef EndedPass = "");
  void noteSelection(const llvm::MachineFunction &Selected);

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

  std::vector<DagTrace::Birth> allMadeFor(llvm::SDValue Old,
                                          llvm::ArrayRef<llvm::SDValue> New);
  void finishIfLarge();

  std::function<void(llvm::StringRef)> Deliver;
  const uint64_t Veto;
  llvm::SelectionDAG *Dag = nullptr;
  DagPhase Phase = DagPhase::None;
  /// The node for which a pattern is being sought, without an opcode so far.
  std::optional<DagTrace::Match> Sought;
  std::unique_ptr<Watch> Watching;
  uint64_t Serial = 0, PhaseStart = 0, LastStep = 0;
  llvm::DenseMap<const llvm::SDNode *, Birth> Births;
  /// Valid until the DAG changes.
  llvm::DenseMap<const llvm::SDNode *, unsigned> Interned;
  llvm::StringMap<unsigned> TermsByText;
  std::set<std::pair<DagTrace::Value, DagTrace::Value>> Lowered;
  DagTrace Trace;
  GenericSteps Generic{Trace, TermsByText};
};

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PROBE_TRACER_H
