// The floating-point exceptions that strict code must raise, and must not.

#ifndef LANEFUZZ_EXECUTION_REFERENCE_EXCEPTIONS_H
#define LANEFUZZ_EXECUTION_REFERENCE_EXCEPTIONS_H

#include "execution/reference/Semantics.h"

namespace lanefuzz {

struct Exceptions {
  /// In the order of Emulation::ExceptionFlags.
  enum Flag : uint8_t {
    Invalid = 1,
    DivideByZero = 2,
    Overflow = 4,
    Underflow = 8,
    Inexact = 16
  };

  /// Adds those of a constrained operation, which \p Row computes and which
  /// gave \p Result. \p Row may be null.
  void add(const Step &S, const LaneSemantics *Row,
           llvm::ArrayRef<Lane> Result);
  /// From now on, only those that have been raised are known.
  void leaveOpen(unsigned Flags = ~0U) { Known &= ~Flags | Raised; }

  unsigned Raised = 0;
  /// Machines differ in when a result is tiny.
  unsigned Known = Invalid | DivideByZero | Overflow | Inexact;
};

/// Whether \p I must raise exactly what IEEE 754 says, and so quiets a
/// signaling NaN.
bool isStrictArithmetic(const llvm::Instruction &I, llvm::StringRef Name);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_REFERENCE_EXCEPTIONS_H
