// Code that has been shown to be wrong.

#ifndef LANEFUZZ_EXECUTION_MISMATCH_H
#define LANEFUZZ_EXECUTION_MISMATCH_H

#include "execution/harness/Demonstration.h"
#include "support/Names.h"

namespace lanefuzz {

enum class Symptom : uint8_t {
  WrongResult,
  WrongExceptions,
  ClobberedRegister,
  ChangedFloatMode,
  ChangedStreamingMode,
  MisalignedStack,
  UnsavedTiles,
  IllegalInstruction,
  MisalignedElement,
  AccessPastObject,
  StorePastSlot,
  EndlessLoop,
  Crash,
};

/// As a title starts.
constexpr auto namesOf(Symptom) {
  return std::array{"Wrong result of",
                    "Wrong floating-point exceptions from",
                    "Callee-saved register clobbered in the code for",
                    "Rounding mode left changed by the code for",
                    "Wrong streaming mode in the code for",
                    "Misaligned stack in the code for",
                    "ZA not saved for a call in the code for",
                    "Illegal instruction in the code for",
                    "Misaligned vector access in the code for",
                    "Access past an object in the code for",
                    "Store past a stack slot in the code for",
                    "Endless loop in the code for",
                    "Crash in the code for"};
}

struct Mismatch {
  Symptom Kind;
  /// The vector length, the arguments, and the expected and actual lanes.
  std::string Details;
  Demonstration Demo;
  std::string Function;
  /// The call that went wrong.
  unsigned Set = 0, Bits = 0;
  /// See ForbiddenInstruction.
  std::string Unavailable;
};

/// In the details of a wrong result that is a NaN, as it should be.
constexpr llvm::StringLiteral OnlyNaNBits =
    "Only the sign or the payload of a NaN is wrong.\n";

/// In the details of a mismatch that only a trusted compiler can see.
constexpr llvm::StringLiteral ByBaseline = " with the baseline";

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_MISMATCH_H
