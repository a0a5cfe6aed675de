// Compiles an input, and makes sure of the verdict before giving it.

#ifndef LANEFUZZ_ORACLES_JUDGE_H
#define LANEFUZZ_ORACLES_JUDGE_H

#include "codegen/Sandbox.h"
#include "oracles/Verdict.h"

#include "execution/Executor.h"
#include "llvm/ADT/StringSet.h"

#include <functional>

namespace lanefuzz {

struct JudgeOptions {
  /// The limits of a first compile.
  CompileOptions Limits;
  /// See Runner::start().
  std::string Runner;
  uint64_t ArgumentSets = Executor::ManySets;
  PipelineHooks Hooks;
};

class Judge {
public:
  /// A limit on time or memory is confirmed with this many times the time.
  static constexpr int Patience = 20;

  explicit Judge(const JudgeOptions &Options = {})
      : Emulators(Options.Runner), Limits(Options.Limits),
        ArgumentSets(Options.ArgumentSets), Child(Options.Hooks) {}

  /// One compile, with no second look. Its features stay in features().
  Diagnosis glance(const Input &In, Feedback Signals = {});
  /// The same for a variant of an input that failed. Without the failure a
  /// large
  /// input may take hours, so this is interrupted once it has taken far longer.
  Diagnosis glanceAtVariant(const Input &In, const Diagnosis &Original,
                            absl::Time Deadline = absl::InfiniteFuture());
  /// Rules out that \p First is misuse or mere slowness, and sharpens it.
  Diagnosis review(const Input &In, Diagnosis First);
  Diagnosis judge(const Input &In) { return review(In, glance(In)); }

  /// Runs the code of \p P, which compiles.
  Diagnosis execute(const Program &P) { return execute(P, ArgumentSets); }
  Diagnosis execute(const Program &P, unsigned Sets);

  llvm::ArrayRef<uint32_t> features() const { return Features; }

  /// Parses an input from outside, once a child has shown that to be safe.
  absl::StatusOr<Program> read(const Input &In);

  /// Whether a program with one call passes the strictest compile.
  bool compilesAlone(const Program &Lone);

  Sandbox &sandbox() { return Child; }

  Executor Emulators;
  /// TargetIntrinsics::keyOf() the calls that an earlier LLVM compiled. If one
  /// fails alone now, that is a bug and not misuse.
  llvm::StringSet<> FormerlyUsable;

private:
  Diagnosis compile(const Input &In, const CompileOptions &Options);
  std::string findUnusableIntrinsic(const Program &P, const Diagnosis &Failure);

  CompileOptions Limits;
  unsigned ArgumentSets;
  Sandbox Child;
  std::vector<uint32_t> Features;
};

/// \p Config with the machine verifier on, and an object file as the output.
Flags withStrictChecks(const Flags &Config);
/// \p Config without the passes after instruction selection.
Flags untilSelection(const Flags &Config);

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLES_JUDGE_H
