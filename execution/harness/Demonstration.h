// A short C program that shows a miscompile without lanefuzz.

#ifndef LANEFUZZ_EXECUTION_HARNESS_DEMONSTRATION_H
#define LANEFUZZ_EXECUTION_HARNESS_DEMONSTRATION_H

#include "execution/harness/Difference.h"
#include "targets/guest/Protocol.h"

namespace lanefuzz {

struct Demonstration {
  /// demo.ll, which has the function and a caller, and demo.c. Both are empty
  /// if there can be none, and Commands then says why.
  std::string Source, Driver;
  /// They build and run it. The last line is a comment with the right output.
  std::string Commands;
  /// Where the block has each argument, and the result if there is one. Empty
  /// unless each is one value.
  std::vector<size_t> Offsets;
};

/// How the call was made, and what went wrong with it.
struct Circumstances {
  /// See GuestCall.
  const GuestCall &Head;
  /// The floating-point exceptions that were raised or not in error, as in
  /// Exceptions.
  unsigned WrongExceptions;
  bool HasFloatAbi;
  /// The functions of libraries that the code calls.
  llvm::ArrayRef<std::string> Helpers;
};

/// \p Harnessed has the function and its harness. \p Emulator runs ./demo.
Demonstration demonstrate(const Program &Harnessed, const Harness &Calls,
                          const Trial &Call, const Difference &Wrong,
                          const Circumstances &Made, llvm::StringRef Emulator);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_HARNESS_DEMONSTRATION_H
