// Runs compiled code under an emulator, and compares it with the reference.

#ifndef LANEFUZZ_EXECUTION_EXECUTOR_H
#define LANEFUZZ_EXECUTION_EXECUTOR_H

#include "execution/Mismatch.h"
#include "execution/Session.h"
#include "store/Cause.h"

namespace lanefuzz {

struct Execution {
  /// The first one.
  std::optional<Mismatch> Wrong;
  /// The functions that were compared neither by themselves nor as callees, and
  /// the blocks with vector code that were not.
  std::vector<Unjudged> Skipped;
  /// What the compile of the first function did, if that was asked for.
  std::vector<uint32_t> Features;
  /// Whether code was made for any function.
  bool WasCompiled = false;
};

class Executor {
public:
  /// \p Command is the user's emulator, or empty for qemu-user.
  explicit Executor(std::string Command = "")
      : Shop{EmulatorPool(std::move(Command))} {}

  /// Fails if no code can be run for \p Config.
  absl::Status check(const Flags &Config) {
    return Shop.Pool.get(Machine::of(Config), 128).status();
  }

  /// Neighbours that share their flags and their context are compiled together.
  std::vector<Execution> execute(llvm::ArrayRef<const Program *> Programs,
                                 Compiler &Tested, const CallPlan &Plan);
  /// The one call of \p One that \p Plan names, as the reference makes it,
  /// and the block that the code leaves.
  std::optional<std::pair<Trial, std::string>>
  replay(Subject &One, Compiler &Tested, const CallPlan &Plan);

  EmulatorPool &pool() { return Shop.Pool; }

  /// If set, a target intrinsic means what this compiler makes of a lone call,
  /// and not what the tested one does.
  Compiler *Trusted = nullptr;

private:
  Workshop Shop;
};

/// Whether the reference can judge every function of \p P with no emulator's
/// help.
bool isExecutable(const Program &P);

/// The names of the blocks of \p F that have an operation on vectors, and whose
/// numbers \p HasRun rejects.
std::vector<std::string>
findUnreachedBlocks(const llvm::Function &F,
                    llvm::function_ref<bool(size_t)> HasRun);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_EXECUTOR_H
