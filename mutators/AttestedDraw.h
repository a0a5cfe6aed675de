// Draws one of the calls of target intrinsics that LLVM's own tests make.

#ifndef LANEFUZZ_MUTATORS_ATTESTEDDRAW_H
#define LANEFUZZ_MUTATORS_ATTESTEDDRAW_H

#include "mutators/OverloadGuess.h"

namespace lanefuzz {

/// One that the builder's machine is known to have. Each intrinsic is as likely
/// as another. Nothing if its types are not plain ones.
std::optional<Guess> drawAttested(Builder &B);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_ATTESTEDDRAW_H
