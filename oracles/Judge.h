// The one place where programs are compiled and then executed.

#ifndef LANEFUZZ_ORACLES_JUDGE_H
#define LANEFUZZ_ORACLES_JUDGE_H

#include "oracles/Compile.h"

namespace lanefuzz {

/// A limit on time or memory is confirmed with this many times the time.
constexpr unsigned FullPatience = 20;

/// How much the judge does.
struct Effort {
  /// The compiles of the program as it stands. The run has one of its own.
  enum class Passes : uint8_t {
    None,
    UntilSelection,
    AsGiven,
    /// To an object file, with the machine verifier.
    Strict,
    AsGivenAndStrict,
  };

  /// All that \p Tools allow.
  static Effort full(const Toolchain &Tools) {
    return {.Calls = Tools.Executes ? std::optional(CallPlan()) : std::nullopt};
  }

  Passes Compiles = Passes::AsGivenAndStrict;
  /// Nothing if the code is not to be run.
  std::optional<CallPlan> Calls;
  /// Whether a program with a main() is also linked and run as a whole.
  bool RunsMain = true;
  /// Whether a failure to compile is reviewed.
  bool Reviews = true;
  /// For the first compile.
  CompileOptions Options;
  /// For one program: the very bytes that it was read from, or null.
  const Input *Original = nullptr;
};

/// Neighbours that share their flags and their context are judged far faster
/// together.
std::vector<Diagnosis> judge(const Toolchain &Tools,
                             llvm::ArrayRef<const Program *> Programs,
                             const Effort &Wanted);

inline Diagnosis judge(const Toolchain &Tools, const Program &P,
                       const Effort &Wanted) {
  return std::move(
      judge(Tools, llvm::ArrayRef<const Program *>(&P), Wanted).front());
}

/// For a program that is known to compile.
inline Diagnosis judgeExecution(const Toolchain &Tools, const Program &P,
                                const CallPlan &Calls = {},
                                bool RunsMain = true) {
  return judge(Tools, P, {Effort::Passes::None, Calls, RunsMain});
}

/// Rules out that \p First is misuse or mere slowness, and sharpens it.
Diagnosis review(const Toolchain &Tools, const Input &In, Diagnosis First);

/// One compile of an input that may be unsafe to read, and its review.
inline Diagnosis judgeCompile(const Toolchain &Tools, const Input &In) {
  return review(Tools, In, compileOnce(Tools, In));
}

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLES_JUDGE_H
