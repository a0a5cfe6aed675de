// The attributes of a function that shape its frame and its calls.

#ifndef LANEFUZZ_MUTATORS_TRAITS_H
#define LANEFUZZ_MUTATORS_TRAITS_H

#include "support/Random.h"
#include "targets/Machine.h"

namespace lanefuzz {

/// Gives \p F an attribute that \p Target can honour, or takes it away if it is
/// there. A declaration gets only those that its callers see.
void toggleTrait(llvm::Function &F, const Machine &Target, Random &Rng);

/// Takes away the attributes and the calling conventions of \p Old.
void dropTraits(llvm::Module &M, const Backend &Old);

} // namespace lanefuzz

#endif
