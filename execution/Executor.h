// Runs compiled code under an emulator, and compares it with the reference.

#ifndef LANEFUZZ_EXECUTION_EXECUTOR_H
#define LANEFUZZ_EXECUTION_EXECUTOR_H

#include "execution/Demonstration.h"
#include "execution/Loader.h"
#include "execution/LoneCalls.h"
#include "execution/Subject.h"

namespace lanefuzz {

struct Mismatch {
  /// Returned stands for a wrong result.
  Ending Symptom;
  /// The vector length, the arguments, and the expected and actual lanes.
  std::string Details;
  Demonstration Demo;
  /// What the compiler printed.
  std::string CompileLog;
  std::string Function;
  /// The call that went wrong.
  unsigned Set = 0, Bits = 0;
};

/// The cause for a function that no arguments give a meaning.
constexpr llvm::StringLiteral AlwaysUndefined =
    "undefined on every set of arguments";
/// The cause for one that leaves every lane of its results open.
constexpr llvm::StringLiteral NothingSpecified = "no result is specified";
/// The causes for code that was run and did not come out right, though that may
/// not be its fault.
constexpr llvm::StringLiteral EmulatorCrashed = "the emulator crashed",
                              EmulatorsDisagree = "the emulators disagree";

struct NotRun {
  std::string Function;
  /// A short cause, and then perhaps ": " and a detail.
  std::string Cause;

  /// Something failed, though it may not be a bug in the code for this input.
  bool isInDoubt() const {
    return Cause == EmulatorCrashed || Cause == EmulatorsDisagree ||
           Cause.starts_with(DoesNotCompile);
  }
};

/// In the details of a mismatch that only a trusted compiler can see.
constexpr llvm::StringLiteral ByBaseline = " with the baseline";

struct Execution {
  /// The first one.
  std::optional<Mismatch> Wrong;
  /// The functions that ran neither by themselves nor as callees.
  std::vector<NotRun> Skipped;
  /// What the compile of the first function did, if that was asked for.
  std::vector<uint32_t> Features;
};

/// How hard to try.
struct Effort {
  /// How many sets of arguments, besides those that are aimed. 0 leaves it to
  /// the toolchain.
  unsigned Sets = 0;
  /// With a turn, one vector length and a few of the aimed sets are tried. They
  /// change from one turn to the next.
  std::optional<unsigned> Turn;
  /// Keeps to the allowed length that is nearest to this, and to one set.
  unsigned Bits = 0;
  std::optional<unsigned> Set;
  CompileOptions Compiles;
  /// Whether a program with a main() is also linked and run as a whole.
  bool RunsMain = true;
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

  Execution execute(const Program &P, Compiler &Tested, const Effort &Wanted);

  /// The one call of \p One that \p Wanted names, as the reference makes it,
  /// and the block that the code leaves.
  std::optional<std::pair<Trial, std::string>>
  replay(Subject &One, Compiler &Tested, const Effort &Wanted);

  /// The user's emulator, or empty for qemu-user.
  const std::string &command() const { return Pool.command(); }

  EmulatorPool &pool() { return Pool; }

  /// If set, a target intrinsic means what this compiler makes of a lone call,
  /// and not what the tested one does.
  Compiler *Trusted = nullptr;

private:
  class Session;

  EmulatorPool Pool;
  Loader Code;
  LoneCalls::Cache CompiledCalls;
};

/// Whether the reference can judge every function of \p P with no emulator's
/// help.
bool isExecutable(const Program &P);

} // namespace lanefuzz

#endif
