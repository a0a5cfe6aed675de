// Prints terms as LLVM's dumps do, with one numbering for before and after.

#ifndef LANEFUZZ_TRIAGE_BLAME_NODEPRINTER_H
#define LANEFUZZ_TRIAGE_BLAME_NODEPRINTER_H

#include "codegen/probe/DagTrace.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace lanefuzz {

class NodePrinter {
public:
  explicit NodePrinter(const DagTrace &Trace) : Trace(Trace) {}

  /// The few nodes that lead to \p Roots, but for those printed before.
  std::string print(llvm::ArrayRef<DagTrace::Value> Roots);
  std::string line(unsigned Id);

private:
  bool isInline(unsigned Id) const { return Trace.Terms[Id].Operands.empty(); }
  std::string numberOf(unsigned Id);
  std::string operand(DagTrace::Value Of);

  const DagTrace &Trace;
  std::map<unsigned, unsigned> Numbers;
  llvm::DenseSet<unsigned> Printed;
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_BLAME_NODEPRINTER_H
