// Which machines can honour what surrounds a computation.

#ifndef LANEFUZZ_TARGETS_TRAITSUPPORT_H
#define LANEFUZZ_TARGETS_TRAITSUPPORT_H

#include "targets/Machine.h"

namespace lanefuzz {

bool canHonour(const Machine &Target, const Surroundings::Trait &Row);

/// Returns whether \p F had it.
bool removeTrait(llvm::Function &F, const Surroundings::Trait &Row);

/// Whether a front end may leave a `va_arg` of \p Ty to the backend.
bool lowersVaArg(const Machine &Target, llvm::Type *Ty);

} // namespace lanefuzz

#endif // LANEFUZZ_TARGETS_TRAITSUPPORT_H
