// Compiles with the linked LLVM, in a child process. Whatever LLVM does there
// costs only that child.

#ifndef LANEFUZZ_SANDBOX_SANDBOX_H
#define LANEFUZZ_SANDBOX_SANDBOX_H

#include "codegen/Pipeline.h"
#include "sandbox/Compiler.h"

#include <sys/types.h>

namespace lanefuzz {

struct SandboxOptions {
  CompileLimits Limits;
  PipelineHooks Hooks;
  /// Reuse LLVM's passes, verify less, and go on in the same process after most
  /// failures. That is much faster, but a failure may then stem from an earlier
  /// input, so compile it again elsewhere before believing it.
  bool Fast = false;
};

struct Channel;

class Sandbox : public Compiler {
public:
  /// Forks the process from which all workers are forked. Make the sandbox
  /// early, while this process is small and before libFuzzer starts.
  explicit Sandbox(const SandboxOptions &Options = {});
  ~Sandbox() override;

  CompileResult compile(const Input &In,
                        const CompileOptions &Options) override;
  void startAfresh() override;
  absl::Duration codegenTime() const override;

private:
  void startSupervisor();
  void endSupervisor();
  /// Has the worker act on the stored request. False if interrupted.
  bool exchange(unsigned Restarts = 0);

  const SandboxOptions Setup;
  std::unique_ptr<Channel> Link;
  pid_t Supervisor;
  /// The llc of the linked LLVM, once it is needed.
  std::shared_ptr<Compiler> ForMir;
};

} // namespace lanefuzz

#endif
