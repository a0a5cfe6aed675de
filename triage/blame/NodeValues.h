// What the generic nodes of a DAG compute. Arithmetic is put as IR, for the
// reference to evaluate.

#ifndef LANEFUZZ_TRIAGE_BLAME_NODEVALUES_H
#define LANEFUZZ_TRIAGE_BLAME_NODEVALUES_H

#include "codegen/probe/DagTrace.h"
#include "contract/Checks.h"
#include "execution/reference/Evaluator.h"
#include "ir/Input.h"

namespace lanefuzz {

class NodeValues {
public:
  /// \p Like gives the machine.
  NodeValues(const Program &Like, unsigned VScale)
      : Scratch(Like.emptySibling()), VScale(VScale) {}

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

  /// One result of \p Node. \p In has no chain. Nothing if the node is not
  /// understood.
  MaybeLanes compute(const DagTrace::Term &Node, unsigned Result,
                     llvm::ArrayRef<Operand> In, Filler Fill);

private:
  struct Request;
  MaybeLanes moveLanes(const Request &R) const;
  MaybeLanes runAsIr(const Request &R);

  Program Scratch;
  unsigned VScale;
  /// Null where there is no such IR.
  std::map<std::pair<const DagTrace::Term *, unsigned>,
           std::unique_ptr<std::pair<Program, Evaluator>>>
      Forms;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_NODEVALUES_H
