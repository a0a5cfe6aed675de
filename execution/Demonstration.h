// Shows a miscompile without lanefuzz.

#ifndef LANEFUZZ_EXECUTION_DEMONSTRATION_H
#define LANEFUZZ_EXECUTION_DEMONSTRATION_H

#include "execution/Difference.h"

namespace lanefuzz {

struct Demonstration {
  /// The function, its harness and its memory, to be saved as demo.ll.
  std::string Source;
  /// A shell session that builds and runs it, and what that should print.
  std::string Commands;
};

/// \p Harnessed is from Harness::build(). \p Emulator is a command that runs
/// ./demo, and \p Mode has the bits of CallMode. The program prints the bytes
/// of \p Wrong.
Demonstration demonstrate(const Program &Harnessed, const Harness &Calls,
                          const Trial &Call, const Difference &Wrong,
                          unsigned Mode, llvm::StringRef Emulator,
                          bool UsesHelpers);

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_DEMONSTRATION_H
