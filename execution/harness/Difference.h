// Compares the block that compiled code left with that of the reference, and
// says what differs.

#ifndef LANEFUZZ_EXECUTION_HARNESS_DIFFERENCE_H
#define LANEFUZZ_EXECUTION_HARNESS_DIFFERENCE_H

#include "execution/harness/Trial.h"

namespace lanefuzz {

struct Difference {
  size_t Offset = 0, Size = 1;
  /// Lines for a person: what it is, and the expected and the actual lanes.
  std::string What, Expected, Actual;
  size_t LaneSize = 1;
  /// Whether each wrong lane is a NaN where another NaN belongs.
  bool IsOfNaNs = false;
  /// Where no lane has one right value: the offset of the bytes that these
  /// should equal, or the sum that the lanes should have.
  std::optional<size_t> Twin;
  std::optional<llvm::APInt> Total;
};

/// The first place where \p Actual has other bytes than the reference.
std::optional<Difference> findDifference(const Harness &Calls,
                                         const Trial &Expected,
                                         llvm::StringRef Actual);

/// A line for each argument, and for the memory that was read.
std::string describeArguments(const Harness &Calls, const Trial &Call);

} // namespace lanefuzz

#endif
