// One function, ready to be evaluated and compiled.

#ifndef LANEFUZZ_EXECUTION_HARNESS_SUBJECT_H
#define LANEFUZZ_EXECUTION_HARNESS_SUBJECT_H

#include "execution/harness/Hardware.h"
#include "execution/harness/Harness.h"
#include "execution/reference/Evaluator.h"

namespace lanefuzz {

/// Its parts point to each other.
struct Subject {
  /// With \p Bits, it is for one length: the allowed one that is nearest. With
  /// a
  /// \p Turn, that picks the one. An error is from declined().
  static absl::StatusOr<std::unique_ptr<Subject>>
  of(const Program &Whole, const llvm::Function &F, unsigned Bits = 0,
     std::optional<unsigned> Turn = std::nullopt);

  /// Whether what it computes depends on the vector length.
  bool dependsOnLength() const;

  Program P;
  Hardware Chip;
  Evaluator Reference;
  std::optional<Harness> Calls;
  /// What the functions were called in the user's module.
  llvm::DenseMap<const llvm::Function *, std::string> Names;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_HARNESS_SUBJECT_H
