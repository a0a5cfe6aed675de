// Tells undefined behaviour in a whole program's source, and a fault of the
// optimizer, from one of the backend.

#ifndef LANEFUZZ_TRIAGE_SOURCECHECK_H
#define LANEFUZZ_TRIAGE_SOURCECHECK_H

#include "triage/Failure.h"

namespace lanefuzz {

/// Compiles the source with further options of clang.
using Relowering =
    llvm::function_ref<absl::StatusOr<Input>(llvm::ArrayRef<std::string>)>;

/// Changes \p Judged, if it is a whole program that has been run, by what its
/// source does at -O0.
void checkAgainstSource(Failure &Judged, const Toolchain &Tools,
                        Relowering Lower);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_SOURCECHECK_H
