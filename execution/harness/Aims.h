// What in a program tells which arguments are worth trying.

#ifndef LANEFUZZ_EXECUTION_HARNESS_AIMS_H
#define LANEFUZZ_EXECUTION_HARNESS_AIMS_H

#include "execution/reference/Lanes.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Module.h"

#include <vector>

namespace lanefuzz {

struct Aims {
  explicit Aims(const llvm::Module &M);

  std::vector<llvm::APInt> Integers;
  std::vector<llvm::APFloat> Floats;
  bool ComparesIntegers = false, ComparesFloats = false, Converts = false,
       Reorders = false, Fuses = false;
  bool TakesPointers = false;
  /// Whether there is a comparison or a switch.
  bool Decides = false;
  /// The integer arguments that become addresses, and whether one in memory
  /// does.
  llvm::SmallPtrSet<const llvm::Argument *, 4> Addresses;
  bool LoadsAddresses = false;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_HARNESS_AIMS_H
