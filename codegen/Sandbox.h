// Compiles in a child process. Whatever LLVM does there costs only that child.

#ifndef LANEFUZZ_CODEGEN_SANDBOX_H
#define LANEFUZZ_CODEGEN_SANDBOX_H

#include "codegen/Coverage.h"
#include "codegen/Input.h"
#include "codegen/Pipeline.h"

#include "absl/time/time.h"

#include <memory>
#include <string>

namespace lanefuzz {

struct CompileOptions {
  /// The limits for a small input. They grow with budgetScale().
  absl::Duration CpuTime = absl::Seconds(1);
  uint64_t Megabytes = 512;
  /// When to interrupt the compile, whatever its limits.
  absl::Time Deadline = absl::InfiniteFuture();
  Feedback Signals;
  bool KeepOutput = false;
  /// Only parse and verify.
  bool ReadOnly = false;
  /// Use a process that has compiled nothing yet.
  bool FreshProcess = false;
  /// Reuse LLVM's passes, verify less, and go on in the same process after
  /// most failures. That is much faster, but a failure may then
  /// stem from an earlier input, so compile it again elsewhere before believing
  /// it.
  bool Hurried = false;
};

/// How many times the work of a small input \p M may need.
double budgetScale(const llvm::Module &M);

struct CompileResult {
  bool Succeeded = false;
  /// A stop or the deadline came first, so the result says nothing.
  bool Interrupted = false;
  /// What LLVM printed, and our notes on it (see Notes.h).
  std::string Log;
  std::string Output;
  /// Valid until the next compile.
  llvm::ArrayRef<uint32_t> Features;
};

struct Channel;

class Sandbox {
public:
  /// Forks the process from which all workers are forked. Make the sandbox
  /// early, while this process is small and before libFuzzer starts.
  explicit Sandbox(const PipelineHooks &Hooks = {});
  ~Sandbox();

  CompileResult compile(const Input &In, const CompileOptions &Options = {});
  /// Ends the worker, with all the memory that it has gathered. The next
  /// compile gets a fresh one.
  void dismissWorker();
  /// The CPU time that LLVM's passes have taken so far.
  absl::Duration codegenTime() const;

private:
  std::unique_ptr<Channel> Link;
  pid_t Supervisor;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_SANDBOX_H
