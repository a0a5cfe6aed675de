// What became of one input.

#ifndef LANEFUZZ_ORACLES_VERDICT_H
#define LANEFUZZ_ORACLES_VERDICT_H

#include "execution/Executor.h"
#include "support/Names.h"
#include "llvm/ADT/StringRef.h"
#include <absl/time/time.h>

#include <cstdint>
#include <optional>
#include <string>

namespace lanefuzz {

enum class Verdict : uint8_t {
  Ok,
  Invalid,
  Unsupported,
  LegalizerAbort,
  CannotSelect,
  ResultNumber,
  Assertion,
  FatalError,
  Crash,
  Verifier,
  Hang,
  OutOfMemory,
  Miscompile,
};

constexpr auto namesOf(Verdict) {
  return std::array{"ok",
                    "invalid",
                    "unsupported",
                    "legalizer-abort",
                    "cannot-select",
                    "result-number",
                    "assertion",
                    "fatal-error",
                    "crash",
                    "verifier",
                    "hang",
                    "out-of-memory",
                    "miscompile"};
}

inline bool isFinding(Verdict Kind) { return Kind > Verdict::Unsupported; }
/// A loop may meet either limit first.
inline bool isEndless(Verdict Kind) {
  return Kind == Verdict::Hang || Kind == Verdict::OutOfMemory;
}

struct Diagnosis {
  Verdict Kind = Verdict::Ok;
  /// Names the bug, not the input. Empty unless this is a finding.
  std::string Signature;
  /// One line for a person. If this is not a finding, it says why.
  std::string Title;
  /// The part of the signature that a stripped llc shows too.
  std::string Gist;
  /// What LLVM printed, with our notes.
  std::string Log;
  /// Nothing failed, but the probe saw a wrong result number.
  bool ProbeOnly = false;
  /// If the signature ends in the operations of the input, the part before
  /// them. It then names the bug only once the input has been reduced.
  std::string Stem;
  /// A stop or a deadline came first, so the verdict says nothing.
  bool Interrupted = false;
  /// How long the compile took.
  absl::Duration Took;
  /// The functions of an input that was to be executed which were not, and the
  /// cause for the first of them.
  std::vector<NotRun> Skipped;
  std::string Declined;
  /// For a miscompile.
  Demonstration Demo;

  /// What the compile did, if that was asked for.
  std::vector<uint32_t> Features;

  bool isFinding() const { return lanefuzz::isFinding(Kind); }
  bool isNamedByInput() const { return !Stem.empty(); }
  bool passed() const { return Kind == Verdict::Ok && !Interrupted; }

  /// Whether this is the failure \p Other again, on a variant of its input.
  bool repeats(const Diagnosis &Other) const {
    return Other.isNamedByInput() ? Stem == Other.Stem
                                  : Signature == Other.Signature;
  }
};

} // namespace lanefuzz

#endif // LANEFUZZ_ORACLES_VERDICT_H
