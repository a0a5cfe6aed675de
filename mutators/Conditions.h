// What comparisons and branches test.

#ifndef LANEFUZZ_MUTATORS_CONDITIONS_H
#define LANEFUZZ_MUTATORS_CONDITIONS_H

#include "mutators/Builder.h"

namespace lanefuzz {

llvm::CmpInst::Predicate randomPredicate(llvm::Type *Ty, Random &Rng);

/// A scalar condition, of the kinds that backends fold into a branch.
llvm::Value *branchCondition(Builder &B, llvm::VectorType *Ty);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_CONDITIONS_H
