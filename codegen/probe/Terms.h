// Copies nodes into a trace.

#ifndef LANEFUZZ_CODEGEN_PROBE_TERMS_H
#define LANEFUZZ_CODEGEN_PROBE_TERMS_H

#include "codegen/probe/DagTrace.h"

namespace llvm {
class SDNode;
class SelectionDAG;
} // namespace llvm

namespace lanefuzz {

/// All but its operands.
DagTrace::Term termOf(const llvm::SDNode &Node, const llvm::SelectionDAG &Dag);

/// Adds the known bits and the sign bits. The DAG must be whole.
void addClaims(DagTrace::Term &Term, llvm::SDNode &Node,
               const llvm::SelectionDAG &Dag);

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PROBE_TERMS_H
