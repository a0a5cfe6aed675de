// What the linked LLVM has, and lanefuzz cannot write or cannot judge. A name
// that LLVM adds is listed until it is taught or is ruled out.

#ifndef LANEFUZZ_FUZZERS_BLINDSPOTS_H
#define LANEFUZZ_FUZZERS_BLINDSPOTS_H

#include "execution/Executor.h"

namespace lanefuzz {

struct BlindSpots {
  static BlindSpots find(Executor &Emulators);

  /// Instructions and target-independent intrinsics. What cannot be written is
  /// not listed again.
  std::vector<std::string> NotWritten, NotJudged;
  /// Those that compute no data, such as the intrinsics of coroutines, or that
  /// the language reference gives no one result.
  std::vector<std::string> OutOfScope;
  /// Target intrinsics that no test in the table calls, so their types are only
  /// guessed.
  std::vector<std::string> OnlyGuessed;
  /// Vector features whose code is compiled, but that the emulator is not known
  /// to have.
  std::vector<std::string> NotExecuted;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_BLINDSPOTS_H
