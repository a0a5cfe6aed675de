// Constants that the first combiner cannot see. It would fold their users away,
// so only these make the later phases meet an operation on constants.

#ifndef LANEFUZZ_MUTATORS_LATECONSTANTS_H
#define LANEFUZZ_MUTATORS_LATECONSTANTS_H

#include "mutators/Builder.h"

namespace lanefuzz {

/// For integers, or vectors of them.
llvm::Value *lateConstant(Builder &B, llvm::Type *Ty);

} // namespace lanefuzz

#endif
