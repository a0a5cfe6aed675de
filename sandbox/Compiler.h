// Something that compiles an input without harm to this process: the linked
// LLVM in a child, an llc, or a fake in a test.

#ifndef LANEFUZZ_SANDBOX_COMPILER_H
#define LANEFUZZ_SANDBOX_COMPILER_H

#include "codegen/probe/Coverage.h"
#include "ir/Input.h"

#include <absl/time/time.h>

namespace lanefuzz {

/// The limits for a small input. They grow with budgetScale().
struct CompileLimits {
  absl::Duration CpuTime = absl::Seconds(1);
  uint64_t Megabytes = 512;
};

/// How many times the work of a small input \p M may need.
double budgetScale(const llvm::Module &M);

/// \p Limits for an input of that \p Scale. More \p Patience than 1 multiplies
/// the time, and adds a quarter to the memory.
CompileLimits scaled(CompileLimits Limits, double Scale, unsigned Patience);

/// Holds no pointers.
struct CompileOptions {
  Feedback Signals;
  bool KeepOutput = false;
  /// Give the log of a compile that succeeds, too.
  bool KeepLog = false;
  /// Only parse and verify.
  bool ReadOnly = false;
  /// The caller has run the IR verifier on it.
  bool IsVerified = false;
  /// For a Loader, which adds the flag for the machine verifier.
  bool VerifiesCode = false;
  /// Only run the vectorizers, and give bitcode. Only the linked LLVM can.
  bool Vectorize = false;
  /// Use a process that has compiled nothing yet.
  bool FreshProcess = false;
  /// Give a DagTrace as the output, even after a failure.
  bool Trace = false;
  /// The key of the steps in such a trace to leave out, or 0.
  uint64_t Veto = 0;
  unsigned Patience = 1;
  /// When to interrupt the compile, whatever its limits.
  absl::Duration MaxWait = absl::InfiniteDuration();
};

struct CompileResult {
  bool Succeeded = false;
  /// A stop or the deadline came first, so the result says nothing.
  bool Interrupted = false;
  /// What LLVM printed, and our notes on it (see codegen/Notes.h).
  std::string Log;
  std::string Output;
  /// Valid until the next compile.
  llvm::ArrayRef<uint32_t> Features;
  /// See firedHooks().
  uint32_t FiredHooks = 0;
};

struct CompilerIdentity {
  /// Such as "22.1.8".
  std::string Version;
  bool HasAssertions = false;
  /// The program that is run. Empty if LLVM is linked in; only then do logs
  /// have the probe's notes, and frames.
  std::string Path;
};

class Compiler {
public:
  explicit Compiler(CompilerIdentity Identity)
      : Identity(std::move(Identity)) {}
  virtual ~Compiler() = default;

  virtual CompileResult compile(const Input &In,
                                const CompileOptions &Options) = 0;

  /// Drops all that earlier compiles have left behind.
  virtual void startAfresh() {}

  /// The CPU time that LLVM's passes have taken so far, if that is known.
  virtual absl::Duration codegenTime() const { return {}; }

  const CompilerIdentity &identity() const { return Identity; }

private:
  CompilerIdentity Identity;
};

} // namespace lanefuzz

#endif
