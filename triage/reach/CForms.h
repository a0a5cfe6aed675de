// How C spells the operations that treat each lane by itself.

#ifndef LANEFUZZ_TRIAGE_REACH_CFORMS_H
#define LANEFUZZ_TRIAGE_REACH_CFORMS_H

#include "llvm/IR/InstrTypes.h"

#include <optional>

namespace lanefuzz {

/// In a pattern, $0, $1 and $2 are the operands, # is the name of the
/// operation, and @ starts the name of an element-wise built-in.
struct Form {
  const char *Pattern;
  /// Whether the operands are made signed first.
  bool IsSigned = false;

  std::string apply(llvm::StringRef Name,
                    llvm::ArrayRef<std::string> Operands) const;
};

/// \p Name is from operationName().
std::optional<Form> laneWiseForm(llvm::StringRef Name, bool OnFloats);
Form comparisonForm(llvm::CmpInst::Predicate Predicate);

} // namespace lanefuzz

#endif
