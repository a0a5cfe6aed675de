// The ways to change a program. Each has a row in Registry.cpp.

#ifndef LANEFUZZ_MUTATORS_MUTATE_MUTATIONS_H
#define LANEFUZZ_MUTATORS_MUTATE_MUTATIONS_H

#include "mutators/Mutation.h"

namespace lanefuzz {

// A mutation returns false if it does not apply. It may leave the program
// broken even when it returns true: the Mutator checks, and tries another.

// Accesses.cpp
bool accessNearby(MutationContext &C);
bool advancePointer(MutationContext &C);

// Calls.cpp
bool changeCallee(MutationContext &C);
bool changeLength(MutationContext &C);
bool toggleUndefined(MutationContext &C);
bool chainCall(MutationContext &C);

// ControlFlow.cpp
bool addBranch(MutationContext &C);
bool addSwitch(MutationContext &C);
bool addLoop(MutationContext &C);
bool addCleanup(MutationContext &C);
bool addAssemblyJump(MutationContext &C);

// Edges.cpp
bool untieOperand(MutationContext &C);
bool tieOperand(MutationContext &C);
bool repeatOperation(MutationContext &C);
bool useAgain(MutationContext &C);
bool wrapOperand(MutationContext &C);
bool chain(MutationContext &C);

// Ends.cpp
bool changeSink(MutationContext &C);
bool changeSource(MutationContext &C);

// Frames.cpp
bool addArguments(MutationContext &C);
bool shapeFrame(MutationContext &C);
bool endInCall(MutationContext &C);
bool repeatFunction(MutationContext &C);
bool addDebugInfo(MutationContext &C);

// Insertions.cpp
bool insertOperation(MutationContext &C, llvm::ArrayRef<Operation> Table);
bool insertScalar(MutationContext &C);
bool replaceOperation(MutationContext &C);
bool makeLaterResult(MutationContext &C);
bool guessIntrinsic(MutationContext &C);
bool mirror(MutationContext &C);

// Numbers.cpp
bool nudgeConstant(MutationContext &C);
bool nudgeMask(MutationContext &C);
bool changeConstant(MutationContext &C);
bool fixOperands(MutationContext &C);
bool makeLateConstant(MutationContext &C);

// Operators.cpp
bool flipSignedness(MutationContext &C);
bool swapOperands(MutationContext &C);
bool shiftPredicate(MutationContext &C);
bool changeOpcode(MutationContext &C);
bool predicate(MutationContext &C);

// Parts.cpp
bool writeInParts(MutationContext &C);

// Promises.cpp
bool changeFlags(MutationContext &C);
bool dropFlag(MutationContext &C);

// Removals.cpp
bool deleteOperation(MutationContext &C);
bool slice(MutationContext &C);

// Respellings.cpp
bool writeOtherwise(MutationContext &C);

// Settings.cpp
bool changeConfiguration(MutationContext &C);
bool changeAttributes(MutationContext &C);

// Widths.cpp
bool scaleTypes(MutationContext &C);
bool splitCast(MutationContext &C);
bool changeCastSource(MutationContext &C);
bool reinterpretLanes(MutationContext &C);
bool toScalars(MutationContext &C);
bool changeType(MutationContext &C);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_MUTATE_MUTATIONS_H
