// llc's pipeline, in this process. LLVM may abort or loop at any point, so only
// the child of a Sandbox runs it.

#ifndef LANEFUZZ_CODEGEN_PIPELINE_H
#define LANEFUZZ_CODEGEN_PIPELINE_H

#include "codegen/probe/Watch.h"
#include "ir/Input.h"

#include <functional>
#include <string>

namespace llvm {
class SelectionDAG;
class TargetMachine;
namespace legacy {
class PassManager;
} // namespace legacy
} // namespace llvm

namespace lanefuzz {

struct PipelineHooks {
  /// The first has FirstWatchFeature.
  std::vector<Watch> Watches;
  /// These let tests plant faults in code generation.
  std::function<void(llvm::legacy::PassManager &)> AddPasses;
  std::function<void(llvm::SelectionDAG &)> BeforeCombine;
};

/// Whether a process that compiled with \p Config can go on to other flags.
/// Some options latch on first use or escape LLVM's reset, so all but the usual
/// ones get a process to themselves.
bool leavesNoTrace(const Flags &Config);

/// Makes \p Config the options of this process. Fails on a bad value.
absl::Status applyFlags(const Flags &Config);

/// For flags that have been applied.
std::unique_ptr<llvm::TargetMachine> createTargetMachine(const Flags &Config);

/// Builds the target machine for the applied flags now, so that processes
/// forked later share it. Returns false if enough are kept already.
bool keepTargetMachine(const Flags &Config);

/// Compiles \p P, whose flags have been applied, to assembly or an object.
/// Diagnostics go to standard error. Fails if one of them is an error.
/// With \p KeepPasses, the passes serve every program with the same flags, and
/// -verify-machineinstrs verifies after only some of them.
absl::StatusOr<std::string> runPipeline(Program &P, const PipelineHooks &Hooks,
                                        bool KeepPasses);

/// Runs the vectorizers on \p P in place of code generation, and returns
/// bitcode.
absl::StatusOr<std::string> vectorize(Program &P);

/// Leaks the passes that were running when LLVM gave up, so that they neither
/// run again nor are destroyed.
void abandonPipeline(const Flags &Config);

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_PIPELINE_H
