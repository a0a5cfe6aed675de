// The records of format 1.

#ifndef LANEFUZZ_STORE_FORMAT1_H
#define LANEFUZZ_STORE_FORMAT1_H

#include "store/Finding.h"

namespace lanefuzz {

/// Starts the key of a finding of format 1, until its reproducer gives it one.
constexpr llvm::StringLiteral Format1Key = "format 1: ";

/// Completes \p Record, which was read from \p Stored and has no key.
void upgradeFromFormat1(Finding &Record, const llvm::json::Object &Stored);

} // namespace lanefuzz

#endif // LANEFUZZ_STORE_FORMAT1_H
