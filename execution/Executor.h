// Runs compiled code under an emulator, and compares it with the reference.

#ifndef LANEFUZZ_EXECUTION_EXECUTOR_H
#define LANEFUZZ_EXECUTION_EXECUTOR_H

#include "execution/Demonstration.h"
#include "execution/Runner.h"

#include <map>

namespace lanefuzz {

struct Mismatch {
  /// The function that computes it.
  std::string Function;
  /// "wrong result", "crash", "endless loop" or "illegal instruction".
  std::string Symptom;
  /// The vector length, the arguments, and the expected and actual lanes.
  std::string Details;
  Demonstration Demo;
};

class Executor {
public:
  /// Gives the object file for a program, or why there is none.
  using Compiler =
      llvm::function_ref<absl::StatusOr<std::string>(const Program &)>;

  /// The sets of arguments for each vector length. More sets include fewer.
  static constexpr unsigned FewSets = 8, ManySets = 32;

  /// See Runner::start().
  explicit Executor(std::string Command = "") : Command(std::move(Command)) {}

  /// Fails if no code can be run on that architecture.
  absl::Status check(bool Riscv) { return runnerFor(Riscv, 128).status(); }

  /// Nothing if the code behaves. Fails if no function of \p P can be judged;
  /// the message is a short cause, and then perhaps ": " and a detail.
  absl::StatusOr<std::optional<Mismatch>>
  execute(const Program &P, Compiler Compile, unsigned Sets);

private:
  absl::StatusOr<Runner *> runnerFor(bool Riscv, unsigned Bits);
  absl::StatusOr<std::optional<Mismatch>> execute(const Program &P,
                                                  const llvm::Function &F,
                                                  Compiler Compile,
                                                  unsigned Sets);

  std::string Command;
  std::map<std::pair<bool, unsigned>, absl::StatusOr<std::unique_ptr<Runner>>>
      Runners;
};

/// Whether the reference can judge every function of \p P. Needs no emulator.
bool isExecutable(const Program &P);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_EXECUTOR_H
