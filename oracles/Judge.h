// Makes sure of a verdict before giving it.

#ifndef LANEFUZZ_ORACLES_JUDGE_H
#define LANEFUZZ_ORACLES_JUDGE_H

#include "oracles/Compile.h"

namespace lanefuzz {

/// A limit on time or memory is confirmed with this many times the time.
constexpr unsigned FullPatience = 20;

/// Rules out that \p First is misuse or mere slowness, and sharpens it.
Diagnosis review(const Toolchain &Tools, const Input &In, Diagnosis First);

inline Diagnosis judge(const Toolchain &Tools, const Input &In) {
  return review(Tools, In, compileOnce(Tools, In));
}

} // namespace lanefuzz

#endif
