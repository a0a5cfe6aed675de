// A short C program that shows a miscompile without lanefuzz.

#ifndef LANEFUZZ_EXECUTION_HARNESS_DEMONSTRATION_H
#define LANEFUZZ_EXECUTION_HARNESS_DEMONSTRATION_H

#include "execution/harness/Difference.h"

namespace lanefuzz {

struct Demonstration {
  /// demo.ll, which has the function and a caller, and demo.c. Both are empty
  /// if there can be none, and Commands then says why.
  std::string Source, Driver;
  /// They build and run it. The last line is a comment with the right output.
  std::string Commands;
};

/// \p Harnessed has the function and its harness. \p Emulator runs ./demo.
Demonstration demonstrate(const Program &Harnessed, const Harness &Calls,
                          const Trial &Call, const Difference &Wrong,
                          llvm::StringRef Emulator);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_HARNESS_DEMONSTRATION_H
