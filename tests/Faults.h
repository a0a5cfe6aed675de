// Plants faults in code generation.

#ifndef LANEFUZZ_TESTS_FAULTS_H
#define LANEFUZZ_TESTS_FAULTS_H

#include "codegen/Pipeline.h"

#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Pass.h"

namespace lanefuzz {

/// A first pass that calls \p Fault on each function.
inline PipelineHooks
faultyPass(const std::function<void(llvm::Function &)> &Fault) {
  static char Id = 0;
  struct FaultyPass : llvm::FunctionPass {
    explicit FaultyPass(std::function<void(llvm::Function &)> Fault)
        : FunctionPass(Id), Fault(std::move(Fault)) {}
    llvm::StringRef getPassName() const override { return "Faulty pass"; }
    bool runOnFunction(llvm::Function &F) override {
      Fault(F);
      return true;
    }
    std::function<void(llvm::Function &)> Fault;
  };
  return {.AddPasses = [Fault](llvm::legacy::PassManager &Passes) {
    Passes.add(new FaultyPass(Fault));
  }};
}

} // namespace lanefuzz

#endif // LANEFUZZ_TESTS_FAULTS_H
