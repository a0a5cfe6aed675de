// What the generic nodes of a DAG compute. Arithmetic is put as IR, for the
// reference to evaluate.

#ifndef LANEFUZZ_TRIAGE_BLAME_NODEVALUES_H
#define LANEFUZZ_TRIAGE_BLAME_NODEVALUES_H

#include "codegen/probe/DagTrace.h"
#include "contract/Checks.h"
#include "execution/reference/Evaluator.h"
#include "ir/Input.h"

namespace lanefuzz {

struct NodeRequest;

class NodeValues {
public:
  /// \p Like gives the machine.
  NodeValues(const Program &Like, unsigned VScale, llvm::RoundingMode Rounding)
      : Scratch(Like.emptySibling()), VScale(VScale), Rounding(Rounding) {}

  /// The fixed type that a name such as "nxv4i32" stands for here. Null for a
  /// chain, and for all else that holds no lanes.
  llvm::Type *typeOf(llvm::StringRef Name) const;
  const llvm::DataLayout &layout() const {
    return Scratch.module().getDataLayout();
  }
  unsigned vscale() const { return VScale; }

  struct Operand {
    const DagTrace::Term &From;
    llvm::Type *Ty;
    Lanes Value;
  };
  /// Widens a lane, whose new bits the node leaves open.
  using Filler = llvm::function_ref<Lane(const Lane &, unsigned Width)>;

  /// A node, as the generic one that it amounts to on its active lanes.
  struct Plain {
    /// In lower case.
    std::string Name;
    std::vector<Operand> Data;
    /// By lane; empty if all are active.
    std::vector<bool> IsActive;
    /// What the others hold; empty if anything.
    Lanes Inactive;
    bool IsOfTarget = false;
  };
  /// \p In has no chain. Nothing if it is not known which lanes are active.
  std::optional<Plain> plainFormOf(const DagTrace::Term &Node,
                                   std::vector<Operand> In) const;

  /// One result of \p Node. Nothing if the node is not understood.
  MaybeLanes compute(const DagTrace::Term &Node, unsigned Result,
                     const Plain &Form, Filler Fill);

private:
  MaybeLanes moveLanes(const NodeRequest &R) const;
  MaybeLanes runAsIr(const NodeRequest &R);

  Program Scratch;
  unsigned VScale;
  llvm::RoundingMode Rounding;
  /// Null where there is no such IR.
  std::map<std::pair<const DagTrace::Term *, unsigned>,
           std::unique_ptr<std::pair<Program, Evaluator>>>
      Forms;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_NODEVALUES_H
