// The things that a mutation can insert. Each is a row in one of the tables.

#ifndef LANEFUZZ_MUTATORS_OPERATIONS_H
#define LANEFUZZ_MUTATORS_OPERATIONS_H

#include "mutators/Builder.h"

namespace lanefuzz {

struct Operation {
  const char *Name;
  double Weight;
  Domain Elements;
  /// Writes the operation around a vector of the given type, and returns its
  /// result. Null means that it does not apply; the mutant is then dropped.
  llvm::Value *(*Build)(Builder &, llvm::VectorType *);
};

/// Single instructions that compute.
llvm::ArrayRef<Operation> instructionOperations();
llvm::ArrayRef<Operation> memoryOperations();
llvm::ArrayRef<Operation> callOperations();
/// Small formulas whose terms repeat, which the combiner simplifies.
llvm::ArrayRef<Operation> formulaOperations();
/// Patterns of several instructions that backends match.
llvm::ArrayRef<Operation> idiomOperations();
llvm::ArrayRef<Operation> shuffleOperations();
/// Rows that draw on LLVM's table of intrinsics.
llvm::ArrayRef<Operation> genericIntrinsicOperations();
llvm::ArrayRef<Operation> targetIntrinsicOperations();

/// A mask for two vectors of \p Lanes lanes that follows a known permutation.
llvm::SmallVector<int> patternedMask(unsigned Lanes, unsigned ResultLanes,
                                     Random &Rng);

llvm::CmpInst::Predicate randomPredicate(llvm::Type *Ty, Random &Rng);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_OPERATIONS_H
