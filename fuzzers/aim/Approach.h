// Finds the way to a changed line in a source file. It goes by the layout that
// LLVM's coding standard gives every function, and parses no C++.

#ifndef LANEFUZZ_FUZZERS_AIM_APPROACH_H
#define LANEFUZZ_FUZZERS_AIM_APPROACH_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <map>
#include <set>
#include <string>

namespace lanefuzz {

struct Approach {
  /// The lines that lead to a change or follow it, in its function, in the
  /// callers of that and in its helpers. Each has its distance in statements.
  std::map<unsigned, unsigned> Distances;
  /// All lines of the changed functions.
  std::set<unsigned> Inside;
  /// The statements on that way which tell what its input must be.
  std::string Conditions;
  /// Whether the changes can affect only a compile that enters those functions.
  /// That does not hold for a table, or for what a constructor sets up.
  bool IsLocal = true;
};

/// Lines count from 1.
Approach approachTo(llvm::ArrayRef<unsigned> Changed, llvm::StringRef Source);

} // namespace lanefuzz

#endif
