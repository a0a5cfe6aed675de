// What it takes to judge an input.

#ifndef LANEFUZZ_ORACLES_TOOLCHAIN_H
#define LANEFUZZ_ORACLES_TOOLCHAIN_H

#include "compat/Version.h"
#include "execution/Executor.h"
#include "oracles/AnnotatedLlc.h"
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
  unsigned ArgumentSets = CallPlan::ManySets;
  /// Whether an input from outside is run, once it compiles.
  bool Executes = false;
  /// callKeyOf() the calls that an earlier LLVM compiled. If one fails alone
  /// now, that is a bug and not misuse.
  std::shared_ptr<const llvm::StringSet<>> FormerlyUsable;

  Toolchain testing(Compiler &Other) const {
    return {Other,        Linked,   Emulators,     Time,
            ArgumentSets, Executes, FormerlyUsable};
  }
  /// With the linked LLVM as the subject. It is far the fastest, and says most.
  Toolchain linked() const { return testing(Linked); }
  /// Whether what the linked LLVM does with an input says what the subject
  /// does.
  bool isLinkedTheSubject() const { return &Tested == &Linked; }
  Deadline after(absl::Duration Wait) const { return {Time, Wait}; }
};

struct ToolchainOptions {
  SandboxOptions Compiles;
  /// The user's emulator, or empty.
  std::string Runner;
  uint64_t ArgumentSets = CallPlan::ManySets;
  bool Executes = false;
  /// The llc that the user has named in place of the linked LLVM, or null.
  std::shared_ptr<Compiler> Llc;

  CompilerIdentity tested() const {
    return Llc ? Llc->identity()
               : CompilerIdentity{llvmVersion(), llvmHasAssertions()};
  }
};

/// Owns what LinkedToolchain refers to, and so has to be made before it.
struct LinkedTools {
  Sandbox Child;
  Executor Runners;
  std::optional<AnnotatedLlc> Named;

  explicit LinkedTools(const ToolchainOptions &Options)
      : Child(Options.Compiles), Runners(Options.Runner) {
    if (Options.Llc)
      Named.emplace(Options.Llc, Child);
  }
};

/// The linked LLVM in a sandbox, the real emulators and the real clock.
struct LinkedToolchain : private LinkedTools, Toolchain {
  explicit LinkedToolchain(const ToolchainOptions &Options = {})
      : LinkedTools(Options),
        Toolchain{Named ? static_cast<Compiler &>(*Named) : Child,
                  Child,
                  Runners,
                  systemClock(),
                  static_cast<unsigned>(Options.ArgumentSets),
                  Options.Executes} {}
};

} // namespace lanefuzz

#endif
