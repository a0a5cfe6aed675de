// Watches SelectionDAG at work, on an unpatched LLVM. It gives feedback to the
// fuzzer, recognises loops, and says what LLVM was doing when it failed.

#ifndef LANEFUZZ_CODEGEN_PROBE_DAGPROBE_H
#define LANEFUZZ_CODEGEN_PROBE_DAGPROBE_H

#include "codegen/Pipeline.h"
#include "codegen/probe/Coverage.h"

#include "codegen/probe/DagTrace.h"
#include "codegen/probe/InsertionLog.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/CodeGen/ValueTypes.h"

#include <cstdint>
#include <string>

namespace llvm {
class Function;
class MachineFunction;
class MachineInstr;
class Pass;
class SDNode;
class SelectionDAG;
} // namespace llvm

namespace lanefuzz {

class Tracer;
class Watcher;

/// Observes every DAG in this process for as long as it exists.
class DagProbe {
public:
  /// \p Features and \p Steps may be null. \p OnLoop is given the cycle, and
  /// must not return.
  DagProbe(FeatureList *Features, Tracer *Steps,
           void (*OnLoop)(llvm::StringRef), const PipelineHooks &Hooks);
  ~DagProbe();
  DagProbe(const DagProbe &) = delete;
  DagProbe &operator=(const DagProbe &) = delete;

  /// The probe that exists now, or null.
  static DagProbe *current();

  /// Notes on what LLVM is doing at this moment.
  std::string describeState() const;
  /// Notes on the nodes that read later results. This walks the DAG, which a
  /// crash may have damaged.
  std::string describeLaterResults() const;
  /// A note on the first wrong result number that was seen, or nothing.
  const std::string &wrongResult() const { return WrongResult; }

  // DagHooks.cpp calls these in place of LLVM's own functions.
  void runPhase(llvm::SelectionDAG &Graph, DagPhase Entered,
                llvm::function_ref<void()> Run);
  void runLegalizerStep(const char *Name, const llvm::SDNode &Node,
                        unsigned Index, llvm::function_ref<void()> Run);
  void finishBlock(const llvm::SelectionDAG &Graph);
  /// \p Old is about to give way to another value.
  void noteReplacement(const llvm::SDNode &Old);
  /// A pass is about to insert, erase or change \p Edited. \p In may be null.
  void noteEdit(const llvm::MachineFunction *In,
                const llvm::MachineInstr &Edited);
  /// \p Run erases or changes it.
  void runEdit(const llvm::MachineInstr &Edited,
               llvm::function_ref<void()> Run);
  Tracer *tracer() const { return Steps; }
  /// Null if nothing is watched.
  Watcher *watcher() const { return Watching.get(); }
  /// A pass is about to work on the IR of \p F.
  void turnTo(const llvm::Function &F);
  DagPhase phase() const { return Phase; }

  /// Gives features for a function in which the hooks saw no selection: one
  /// that GlobalISel compiled, or any if the hooks are off.
  void finishFunction(const llvm::MachineFunction &Selected);

  InsertionLog Insertions;
  /// See Feedback.
  bool TellsFunctionsApart = false;

private:
  class Listener;

  void turnTo(const llvm::MachineFunction &Compiled);
  void turnTo(unsigned Number);
  void observe(const llvm::SDNode &Node);
  void observeMaker(const llvm::SDNode &Node);

  uint64_t instructionHash(unsigned Opcode) const;
  template <typename... T> void addFeature(T... Parts);

  FeatureList *Features;
  Tracer *Steps;
  void (*OnLoop)(llvm::StringRef);
  const PipelineHooks &Hooks;
  std::unique_ptr<Watcher> Watching;

  const llvm::SelectionDAG *Dag = nullptr;
  DagPhase Phase = DagPhase::None;
  unsigned Architecture = 0, FunctionNumber = 0;
  bool SawSelection = false;
  /// The place in LLVM that made the last node, until a replacement is noted.
  uintptr_t LastMaker = 0;
  std::string WrongResult;

  // Copies, because a step may delete its node before it fails.
  const char *Step = nullptr;
  std::string StepOpcode;
  llvm::EVT StepType;
};

/// The pass that tells the probe of the end of \p Watched, or null if that is
/// of no interest.
llvm::Pass *createWatcherOf(const llvm::Pass &Watched);

/// The pass that tells the probe which function is next.
llvm::Pass *createFunctionAnnouncer();

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PROBE_DAGPROBE_H
