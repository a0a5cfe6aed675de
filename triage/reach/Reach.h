// Finds out who can hit a bug.

#ifndef LANEFUZZ_TRIAGE_REACH_REACH_H
#define LANEFUZZ_TRIAGE_REACH_REACH_H

#include "sandbox/Clang.h"
#include "store/Finding.h"
#include "triage/Failure.h"

namespace lanefuzz {

/// Sets the reach of \p Record and its evidence, and the cause of a gap. \p
/// Small is its reproducer, which fails with \p Tools, and \p Lone the
/// operation of that which fails by itself. Either of Lone and \p Frontend may
/// be null. \p Source is the C that a user gave, or nothing.
void findReach(Finding &Record, const Failure &Small, const Program *Lone,
               const Toolchain &Tools, const Clang *Frontend,
               llvm::StringRef Source = "");

} // namespace lanefuzz

#endif
