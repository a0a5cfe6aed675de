// Writes generic machine instructions as the nodes that mean the same.

#ifndef LANEFUZZ_CODEGEN_PROBE_GENERICTERMS_H
#define LANEFUZZ_CODEGEN_PROBE_GENERICTERMS_H

#include "codegen/probe/DagTrace.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace lanefuzz {

/// The terms of one function, as it is at one moment.
class GenericTerms {
public:
  using Values = llvm::DenseMap<llvm::Register, DagTrace::Value>;

  /// A register that has no definition of its own just now keeps the value that
  /// it has in \p Earlier.
  GenericTerms(const llvm::MachineFunction &F, DagTrace &Trace,
               llvm::StringMap<unsigned> &ByText, const Values &Earlier);

  Values OfRegister;
  /// What each block has done at its end.
  llvm::DenseMap<const llvm::MachineBasicBlock *, DagTrace::Value> Roots;

private:
  using Value = DagTrace::Value;
  Value add(DagTrace::Term Added) {
    return {Trace.add(std::move(Added), ByText)};
  }
  Value node(llvm::StringRef Name, llvm::StringRef Type,
             std::vector<Value> Operands, llvm::StringRef Detail = "");
  Value cast(Value From, const std::string &Type);
  Value incoming(unsigned Number, const std::string &Type);
  Value valueOf(llvm::Register Of);
  Value operandOf(const llvm::MachineOperand &Of, bool AsFloat);
  std::string typeOf(llvm::Register Of, bool AsFloat = false) const;

  void translate(const llvm::MachineInstr &I);
  bool translateTransfer(const llvm::MachineInstr &I);
  bool translateParts(const llvm::MachineInstr &I);
  void translateOperation(const llvm::MachineInstr &I);

  const llvm::MachineFunction &F;
  DagTrace &Trace;
  llvm::StringMap<unsigned> &ByText;
  const Values &Earlier;
  Value Chain;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PROBE_GENERICTERMS_H
