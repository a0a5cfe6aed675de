// The words for what became of an input.

#ifndef LANEFUZZ_STORE_VERDICT_H
#define LANEFUZZ_STORE_VERDICT_H

#include "support/Names.h"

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

} // namespace lanefuzz

#endif // LANEFUZZ_STORE_VERDICT_H
