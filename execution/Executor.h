// Runs compiled code under an emulator, and compares it with the reference.

#ifndef LANEFUZZ_EXECUTION_EXECUTOR_H
#define LANEFUZZ_EXECUTION_EXECUTOR_H

#include "execution/Demonstration.h"
#include "execution/Hardware.h"
#include "execution/Runner.h"
#include "sandbox/Compiler.h"

#include <map>
#include <set>

namespace lanefuzz {

struct Mismatch {
  /// The function that computes it.
  std::string Function;
  /// Returned stands for a wrong result.
  Ending Symptom;
  /// The vector length, the arguments, and the expected and actual lanes.
  std::string Details;
  Demonstration Demo;
};

class Executor {
public:
  /// The sets of arguments for each vector length. More sets include fewer.
  static constexpr unsigned FewSets = 8, ManySets = 32;

  /// \p Command is the user's emulator, or empty for qemu-user.
  explicit Executor(std::string Command = "") : Command(std::move(Command)) {}

  /// Fails if no code can be run for \p Triple.
  absl::Status check(const llvm::Triple &Triple) {
    return runnerFor(Triple, 128).status();
  }

  /// Nothing if the code behaves. Fails if no function of \p P can be judged;
  /// the message is a short cause, and then perhaps ": " and a detail.
  absl::StatusOr<std::optional<Mismatch>>
  execute(const Program &P, Compiler &Tested, unsigned Sets);

private:
  absl::StatusOr<Runner *> runnerFor(const llvm::Triple &Triple, unsigned Bits);
  absl::StatusOr<std::optional<Mismatch>> execute(const Program &P,
                                                  const llvm::Function &F,
                                                  Compiler &Tested,
                                                  unsigned Sets);

  std::string Command;
  std::set<llvm::Triple::ArchType> HasWorked;
  std::map<std::pair<llvm::Triple::ArchType, unsigned>,
           absl::StatusOr<std::unique_ptr<Runner>>>
      Runners;
};

/// Whether the reference can judge every function of \p P. Needs no emulator.
bool isExecutable(const Program &P);

} // namespace lanefuzz

#endif
