// The operations and the types that a campaign keeps to.

#ifndef LANEFUZZ_MUTATORS_AIM_H
#define LANEFUZZ_MUTATORS_AIM_H

#include "ir/Input.h"
#include "llvm/ADT/StringSet.h"

namespace lanefuzz {

class Aim {
public:
  /// An operation is an instruction or an intrinsic, and may be a glob. A type
  /// is an element such as `half`, or a whole vector. A name that matches
  /// nothing is an error.
  static absl::StatusOr<Aim> parse(llvm::ArrayRef<std::string> Operations,
                                   llvm::ArrayRef<std::string> Types);

  bool isSet() const { return !Operations.empty() || !Types.empty(); }
  /// Whether one instruction of \p P has both an operation and a type that are
  /// wanted.
  bool isMetBy(const Program &P) const;
  /// In order. Empty if any will do.
  std::vector<std::string> operations() const;

private:
  llvm::StringSet<> Operations, Types;
};

} // namespace lanefuzz

#endif
