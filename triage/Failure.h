// A program that shows a bug, and the steps that make it easier to study.

#ifndef LANEFUZZ_TRIAGE_FAILURE_H
#define LANEFUZZ_TRIAGE_FAILURE_H

#include "oracles/Judge.h"

#include "absl/time/time.h"

namespace lanefuzz {

struct Failure {
  Program P;
  Diagnosis Found;
  /// The C that it came from, after a RUN line; or nothing.
  std::string Source;

  /// \p P gets the flags that it has failed with.
  static Failure judged(Program P, const Toolchain &Tools,
                        const Effort &Wanted);

  /// Reads and judges an input from outside. Of a large module it may keep just
  /// the part that fails, since compiling it all could take hours. Fails if the
  /// input is invalid; Found need not be a finding.
  static absl::StatusOr<Failure> of(const Input &In, const Toolchain &Tools);

  /// The same for an input that was recorded with \p Signature. If it fails so
  /// again, the slow checks that it passed then are left out.
  static absl::StatusOr<Failure>
  recall(const Input &In, llvm::StringRef Signature, const Toolchain &Tools);

  /// Reduces an excused failure, which is a finding after all if no breach is
  /// left. If one is, a failure of another function takes its place.
  void appeal(const Toolchain &Tools, Deadline End);

  /// Reduces P if the failure is named by the operations that it needs, as a
  /// miscompile is.
  void settleSignature(const Toolchain &Tools);

  /// Reduces P, keeping the signature, and breaking no rule that P keeps. \p
  /// Also is a further condition. False if the search was cut short.
  bool reduce(const Toolchain &Tools, Deadline End,
              llvm::function_ref<bool(const Program &)> Also = nullptr);
};

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_FAILURE_H
