// What a report of a miscompile says beyond its lanes.

#ifndef LANEFUZZ_TRIAGE_WRONGCODE_H
#define LANEFUZZ_TRIAGE_WRONGCODE_H

#include "store/Finding.h"
#include "triage/Failure.h"

namespace lanefuzz {

/// The assembly of \p Small, and its demonstration if that shows the bug when
/// it is run with the tools beside \p Llc.
WrongCode explainWrongCode(const Failure &Small, const Toolchain &Tools,
                           llvm::StringRef Llc);

/// What follows "llc" in the name by which the PATH leads to \p Llc, such as
/// "-22". Empty if it leads there by no such name.
std::string toolSuffixOf(llvm::StringRef Llc, llvm::StringRef Version);

/// \p Source, a file of ours whose IR is \p Emitted, with a main() that shows
/// the wrong result if DEMO is defined. Without one if \p Clang makes nothing
/// of it that does.
std::string withMain(const std::string &Source, const Failure &Emitted,
                     llvm::StringRef Clang);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_WRONGCODE_H
