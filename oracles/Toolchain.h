// What it takes to judge an input.

#ifndef LANEFUZZ_ORACLES_TOOLCHAIN_H
#define LANEFUZZ_ORACLES_TOOLCHAIN_H

#include "execution/Executor.h"
#include "sandbox/Sandbox.h"
#include "support/Clock.h"
#include "llvm/ADT/StringSet.h"

namespace lanefuzz {

struct Toolchain {
  /// The compiler that verdicts are about.
  Compiler &Tested;
  /// The linked LLVM, which shows that a file is safe to read here.
  Compiler &Linked;
  Executor &Emulators;
  const Clock &Time = systemClock();
  unsigned ArgumentSets = Executor::ManySets;
  /// callKeyOf() the calls that an earlier LLVM compiled. If one fails alone
  /// now, that is a bug and not misuse.
  std::shared_ptr<const llvm::StringSet<>> FormerlyUsable;

  Toolchain testing(Compiler &Other) const {
    return {Other, Linked, Emulators, Time, ArgumentSets, FormerlyUsable};
  }
  Deadline after(absl::Duration Wait) const { return {Time, Wait}; }
};

struct ToolchainOptions {
  SandboxOptions Compiles;
  /// The user's emulator, or empty.
  std::string Runner;
  uint64_t ArgumentSets = Executor::ManySets;
};

/// Owns what LinkedToolchain refers to, and so has to be made before it.
struct LinkedTools {
  Sandbox Child;
  Executor Runners;
};

/// The linked LLVM in a sandbox, the real emulators and the real clock.
struct LinkedToolchain : private LinkedTools, Toolchain {
  explicit LinkedToolchain(const ToolchainOptions &Options = {})
      : LinkedTools{Sandbox(Options.Compiles), Executor(Options.Runner)},
        Toolchain{Child, Child, Runners, systemClock(),
                  static_cast<unsigned>(Options.ArgumentSets)} {}
};

} // namespace lanefuzz

#endif
