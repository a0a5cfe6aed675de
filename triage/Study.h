// Works out all that a reader is told of one failure.

#ifndef LANEFUZZ_TRIAGE_STUDY_H
#define LANEFUZZ_TRIAGE_STUDY_H

#include "sandbox/Clang.h"
#include "store/Finding.h"
#include "triage/Failure.h"

namespace lanefuzz {

/// Fills in what \p Seen says by itself. \p Llc is the path of the llc that
/// confirms it.
void describe(Finding &Record, const Failure &Seen, const Toolchain &Tools,
              llvm::StringRef Llc);

/// The same for the reduced \p Small, with its scope, its reach and its kin. \p
/// Record has its blame. \p Source is the user's C, or nothing, and \p Frontend
/// may be null.
void study(Finding &Record, const Failure &Small, const Toolchain &Tools,
           llvm::StringRef Llc, const Clang *Frontend, llvm::StringRef Source);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_STUDY_H
