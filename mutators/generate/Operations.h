// The things that a mutation can insert. Each is a row in one of the tables.

#ifndef LANEFUZZ_MUTATORS_GENERATE_OPERATIONS_H
#define LANEFUZZ_MUTATORS_GENERATE_OPERATIONS_H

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
/// Those that involve the frame, the thread or the state of the machine.
llvm::ArrayRef<Operation> runtimeOperations();
/// Small formulas whose terms repeat, which the combiner simplifies.
llvm::ArrayRef<Operation> formulaOperations();
/// Patterns of several instructions that backends match.
llvm::ArrayRef<Operation> idiomOperations();
llvm::ArrayRef<Operation> shuffleOperations();
llvm::ArrayRef<Operation> encodingOperations();
/// Rows that draw on LLVM's table of intrinsics.
llvm::ArrayRef<Operation> genericIntrinsicOperations();
llvm::ArrayRef<Operation> targetIntrinsicOperations();

/// Writes the instruction, the intrinsic or the row called \p Name, as a row
/// would. It takes other elements than those of \p Ty if it must.
llvm::Value *buildNamed(Builder &B, llvm::StringRef Name, llvm::VectorType *Ty);
/// The names of the rows that buildNamed() takes.
std::vector<llvm::StringRef> rowNames();
/// The same for a target-independent intrinsic.
llvm::Value *buildGeneric(Builder &B, llvm::Intrinsic::ID ID,
                          llvm::VectorType *Ty);
/// The target-independent intrinsics with the same signature and elements as
/// \p ID, itself among them.
std::vector<llvm::Intrinsic::ID> genericSiblingsOf(llvm::Intrinsic::ID ID);

/// A row of memoryOperations(): a load or a store of interleaved fields.
llvm::Value *segmentAccess(Builder &B, llvm::VectorType *Ty);

/// A mask for two vectors of \p Lanes lanes that follows a known permutation.
llvm::SmallVector<int> patternedMask(unsigned Lanes, unsigned ResultLanes,
                                     Random &Rng);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_GENERATE_OPERATIONS_H
