// Spells the types and the constants of IR in C.

#ifndef LANEFUZZ_TRIAGE_REACH_CTYPES_H
#define LANEFUZZ_TRIAGE_REACH_CTYPES_H

#include "targets/Backend.h"
#include "llvm/IR/Constants.h"

namespace lanefuzz {

/// Integers are unsigned unless that is asked otherwise.
class CTypes {
public:
  /// With the target's header, its vectors have their names from there.
  CTypes(const Backend &Owner, bool HasHeader)
      : Owner(Owner), HasHeader(HasHeader) {}

  std::string name(llvm::Type *Ty, bool IsSigned = false);
  std::string literal(const llvm::Constant &C);

  /// The typedefs for the names that have been given.
  const std::string &definitions() const { return Definitions; }
  /// Whether something was asked for that C does not have.
  bool hasFailed() const { return HasFailed; }
  std::string fail() {
    HasFailed = true;
    return "";
  }

private:
  const Backend &Owner;
  const bool HasHeader;
  std::string Definitions;
  bool HasFailed = false;
};

} // namespace lanefuzz

#endif
