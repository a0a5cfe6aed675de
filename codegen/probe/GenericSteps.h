// Finds the steps of GlobalISel. It has no one function that replaces a value,
// but a register keeps its meaning, so a step is a new term for a register.

#ifndef LANEFUZZ_CODEGEN_PROBE_GENERICSTEPS_H
#define LANEFUZZ_CODEGEN_PROBE_GENERICSTEPS_H

#include "codegen/probe/GenericTerms.h"

namespace lanefuzz {

class GenericSteps {
public:
  GenericSteps(DagTrace &Trace, llvm::StringMap<unsigned> &ByText)
      : Trace(Trace), ByText(ByText) {}

  void noteBirth(const llvm::MachineInstr &Born);
  /// Records what \p Pass has changed since the last look. \p IsAtRest if it
  /// has ended.
  void lookAt(const llvm::MachineFunction &F, const std::string &Pass,
              bool IsAtRest);

private:
  void addStep(const llvm::MachineInstr &I, DagTrace::Value Old,
               DagTrace::Value New, const std::string &Pass);

  DagTrace &Trace;
  llvm::StringMap<unsigned> &ByText;
  /// Null until it has been translated.
  const llvm::Function *Subject = nullptr;
  GenericTerms::Values Values;
  llvm::DenseMap<const llvm::MachineBasicBlock *, DagTrace::Value> Roots;
  /// A hash of each instruction's opcode and operands at the last look.
  llvm::DenseMap<const llvm::MachineInstr *, uint64_t> Shapes;
  /// The stacks of those that were made since they were last looked at.
  llvm::DenseMap<const llvm::MachineInstr *, std::vector<uint64_t>> Births;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PROBE_GENERICSTEPS_H
