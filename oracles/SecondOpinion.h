// Asks a compiler about a failure that another has shown.

#ifndef LANEFUZZ_ORACLES_SECONDOPINION_H
#define LANEFUZZ_ORACLES_SECONDOPINION_H

#include "oracles/Diagnosis.h"
#include "oracles/Toolchain.h"

namespace lanefuzz {

struct Opinion {
  /// Empty if the compiler cannot tell.
  std::optional<Diagnosis> Found;
  /// Why it cannot.
  std::string Reason;

  bool fails() const { return Found && Found->isFinding(); }
  bool passes() const { return Found && !Found->isFinding(); }
  /// Whether it fails as \p Ours does, as far as one without the probe can
  /// show.
  bool confirms(const Diagnosis &Ours) const;
  /// A verdict, or "cannot-tell".
  llvm::StringRef verdict() const {
    return Found ? nameOf(Found->Kind) : "cannot-tell";
  }
};

/// Compiles \p P with the tested compiler of \p Tools. It runs the code too if
/// \p Expected is a miscompile, or is no failure and Tools executes. A pass
/// says nothing if Expected needs assertions which that compiler lacks.
Opinion askAbout(const Toolchain &Tools, const Program &P,
                 const Diagnosis &Expected);

/// The same, for a compiler whose pass would make \p Expected a regression. It
/// must have done the work that fails now: it cannot tell if it falls back to
/// another selector, or writes code that does not assemble.
Opinion askOlder(const Toolchain &Tools, const Program &P,
                 const Diagnosis &Expected);

/// Whether only an LLVM with assertions is sure to show \p Failure.
bool needsAssertions(const Diagnosis &Failure);

} // namespace lanefuzz

#endif
