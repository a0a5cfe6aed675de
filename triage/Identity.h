// Which failures are one bug, and which only look alike.

#ifndef LANEFUZZ_TRIAGE_IDENTITY_H
#define LANEFUZZ_TRIAGE_IDENTITY_H

#include "store/Finding.h"
#include "triage/Failure.h"

namespace lanefuzz {

/// A failure to compile is one bug with those that have its signature, its
/// backend and its operation. LLVM gives up on many operations in one function,
/// and each needs its own fix.
struct CompileKey {
  std::string Signature, Backend;
  /// A family. Empty if it takes several to fail.
  std::string Operation;

  /// \p Small is reduced, or is one operation.
  static CompileKey of(llvm::StringRef Signature, const Program &Small);
  static CompileKey parse(llvm::StringRef Key);
  std::string str() const;
};

/// The key of the bug that \p Small shows. Wrong code is known by the rewrite
/// that is shown to be at fault or, failing that, by its operations, the class
/// of its type and the step that is suspected.
std::string keyOf(const Failure &Small, const Blame &Fault);
/// See Likeness::BroadKey.
std::string broadKeyOf(const Failure &Small, const Blame &Fault);

/// The first operation of \p Seen that fails by itself: with \p InSameWay with
/// the same signature, and otherwise in whatever way.
std::optional<Failure> findLoneFailure(const Failure &Seen,
                                       const Toolchain &Tools, bool InSameWay);

/// The guesses of Likeness. \p P is the lone failure, or else the reproducer.
std::string reducedIrOf(const Failure &Small);
std::string causeOf(const Program &P, Verdict Kind);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_IDENTITY_H
