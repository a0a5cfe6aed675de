// Runs compiled code under an emulator, and compares it with the reference.

#ifndef LANEFUZZ_EXECUTION_EXECUTOR_H
#define LANEFUZZ_EXECUTION_EXECUTOR_H

#include "execution/Demonstration.h"
#include "execution/LoneCalls.h"

namespace lanefuzz {

struct Mismatch {
  /// Returned stands for a wrong result.
  Ending Symptom;
  /// The vector length, the arguments, and the expected and actual lanes.
  std::string Details;
  Demonstration Demo;
  /// What the compiler printed.
  std::string CompileLog;
};

struct NotRun {
  std::string Function;
  /// A short cause, and then perhaps ": " and a detail.
  std::string Cause;
};

/// The cause for a function that no arguments give a meaning.
constexpr llvm::StringLiteral AlwaysUndefined =
    "undefined on every set of arguments";
/// The cause for one that leaves every lane of its results open.
constexpr llvm::StringLiteral NothingSpecified = "no result is specified";

struct Execution {
  /// The first one.
  std::optional<Mismatch> Wrong;
  /// The functions that ran neither by themselves nor as callees.
  std::vector<NotRun> Skipped;
};

class Executor {
public:
  /// The sets of arguments for each vector length. More sets include fewer.
  static constexpr unsigned FewSets = 8, ManySets = 32;

  /// \p Command is the user's emulator, or empty for qemu-user.
  explicit Executor(std::string Command = "") : Pool(std::move(Command)) {}

  /// Fails if no code can be run for \p Triple.
  absl::Status check(const llvm::Triple &Triple) {
    return Pool.get(Triple, 128).status();
  }

  Execution execute(const Program &P, Compiler &Tested, unsigned Sets);

  /// If set, a target intrinsic means what this compiler makes of a lone call,
  /// and not what the tested one does.
  Compiler *Trusted = nullptr;

private:
  class Session;

  EmulatorPool Pool;
  LoneCalls::Cache CompiledCalls;
};

/// Whether the reference can judge every function of \p P with no emulator's
/// help.
bool isExecutable(const Program &P);

} // namespace lanefuzz

#endif
