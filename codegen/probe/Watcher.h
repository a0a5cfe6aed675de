// Adds the features of the watches that a compile meets.

#ifndef LANEFUZZ_CODEGEN_PROBE_WATCHER_H
#define LANEFUZZ_CODEGEN_PROBE_WATCHER_H

#include "codegen/probe/Coverage.h"
#include "codegen/probe/Watch.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/CodeGen/SelectionDAG.h"

namespace lanefuzz {

class Watcher {
public:
  Watcher(llvm::ArrayRef<Watch> Watches, FeatureList &Features);
  ~Watcher();
  Watcher(const Watcher &) = delete;
  Watcher &operator=(const Watcher &) = delete;

  /// Call it before the features turn to another function.
  void finishFunction();
  /// For a DAG that has been built, and one that has been selected.
  void startBlock(llvm::SelectionDAG &Graph);
  void finishBlock();
  void noteReplacement(llvm::SDValue Old, llvm::SDValue New);
  /// \p Select matches \p Root against the patterns.
  void runSelection(const llvm::SDNode &Root,
                    llvm::function_ref<void()> Select);
  /// Some pass is editing an instruction, of the IR or of the machine.
  void noteEdit();
  void noteInstruction(llvm::StringRef Name);

private:
  class Listener;
  using Names = llvm::SmallVector<llvm::StringRef, 16>;

  llvm::StringRef nameOf(const llvm::SDNode &Node);
  Names namesBelow(const llvm::SDNode &Root);
  void observe(const llvm::SDNode &Node);
  void noteMade(const llvm::SDNode &Node);
  void forEachCaller(
      llvm::function_ref<void(size_t Index, uintptr_t Site)> Visit) const;

  const llvm::ArrayRef<Watch> Watches;
  FeatureList &Features;
  /// By watch, for the current function.
  llvm::BitVector HasRun, IsMarked;
  llvm::SelectionDAG *Dag = nullptr;
  /// It is left behind if LLVM fails, as the DAG is.
  Listener *Listening = nullptr;
  /// The nodes that watched code has made, with the watch and the site, until
  /// they replace something.
  llvm::DenseMap<const llvm::SDNode *,
                 llvm::SmallVector<std::pair<size_t, uintptr_t>, 1>>
      Made;
  llvm::SmallVector<const llvm::SDNode *> Selected;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PROBE_WATCHER_H
