// Small changes to a shape that a combine was written for. It must either turn
// the result down, or still get it right.

#ifndef LANEFUZZ_MUTATORS_NEAR_NEARMISSES_H
#define LANEFUZZ_MUTATORS_NEAR_NEARMISSES_H

#include "mutators/Mutator.h"

namespace lanefuzz {

/// Rows for Mutator::apply().
llvm::ArrayRef<MutationKind> nearMissKinds();
/// The few of those that make one of several like parts differ.
llvm::ArrayRef<MutationKind> unevenKinds();
/// The one that shows its change only after legalization.
llvm::ArrayRef<MutationKind> lateKinds();
/// Rows that keep the meaning, and those that take something away.
llvm::ArrayRef<MutationKind> respellingKinds();
llvm::ArrayRef<MutationKind> shrinkingKinds();

/// One instruction for which \p Fits holds, and now and then all that are like
/// it. Many shapes do the same to two values, and accept only a change to both.
llvm::SmallVector<llvm::Instruction *>
pickAlike(const MutationContext &C,
          llvm::function_ref<bool(llvm::Instruction &)> Fits);

inline bool holdsNumbers(const llvm::Value &V) {
  return V.getType()->isIntOrIntVectorTy() || V.getType()->isFPOrFPVectorTy();
}

// Operators.cpp
bool flipSignedness(MutationContext &C);
bool swapOperands(MutationContext &C);
bool shiftPredicate(MutationContext &C);
bool dropFlag(MutationContext &C);
// Numbers.cpp
bool nudgeConstant(MutationContext &C);
bool nudgeMask(MutationContext &C);
// Widths.cpp
bool scaleTypes(MutationContext &C);
bool splitCast(MutationContext &C);
bool changeCastSource(MutationContext &C);
bool reinterpretLanes(MutationContext &C);
// Edges.cpp
bool untieOperand(MutationContext &C);
bool tieOperand(MutationContext &C);
bool repeatOperation(MutationContext &C);
bool useAgain(MutationContext &C);
bool wrapOperand(MutationContext &C);
/// Feeds one input's result to another. It needs a donor.
bool chain(MutationContext &C);
// Ends.cpp
bool changeSource(MutationContext &C);
bool changeSink(MutationContext &C);
// Accesses.cpp
bool accessNearby(MutationContext &C);
// Calls.cpp
bool changeCallee(MutationContext &C);
bool changeLength(MutationContext &C);
bool toggleUndefined(MutationContext &C);
bool chainCall(MutationContext &C);
// Parts.cpp and Respellings.cpp
bool writeInParts(MutationContext &C);
bool writeOtherwise(MutationContext &C);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_NEAR_NEARMISSES_H
