// A reduction says what could be made simpler. The search is in Reducer.cpp.

#ifndef LANEFUZZ_TRIAGE_REDUCE_REDUCTION_H
#define LANEFUZZ_TRIAGE_REDUCE_REDUCTION_H

#include "ir/Input.h"

namespace lanefuzz {

/// Numbers the places where a reduction applies, and picks a range of them.
class Selection {
public:
  Selection(unsigned Begin, unsigned End) : Begin(Begin), End(End) {}

  /// Call this once for each place, in an order that depends on the program
  /// alone. True if that place is to be simplified.
  bool take() {
    ++Places;
    return Places > Begin && Places <= End;
  }
  unsigned places() const { return Places; }

private:
  unsigned Begin, End;
  unsigned Places = 0;
};

struct Reduction {
  /// Simplifies the chosen places. It may leave the program invalid, or return
  /// false; that attempt is then dropped. Each change must lead toward an end.
  bool (*Apply)(Program &, Selection &);
  /// Whether several places can be simplified in one attempt.
  bool InBulk;
};

// Structure.cpp
bool dropFunctions(Program &P, Selection &Chosen);
bool dropGlobals(Program &P, Selection &Chosen);
bool dropBranches(Program &P, Selection &Chosen);
// Instructions.cpp
bool keepOneOperation(Program &P, Selection &Chosen);
bool keepOneExpression(Program &P, Selection &Chosen);
bool dropInstructions(Program &P, Selection &Chosen);
bool returnEarlierValue(Program &P, Selection &Chosen);
bool bypassInstructions(Program &P, Selection &Chosen);
bool dropArguments(Program &P, Selection &Chosen);
// Operands.cpp
bool operandsToArguments(Program &P, Selection &Chosen);
bool foldInstructions(Program &P, Selection &Chosen);
bool simplifyConstants(Program &P, Selection &Chosen);
bool simplifyMasks(Program &P, Selection &Chosen);
// Narrowing.cpp
bool narrowLanes(Program &P, Selection &Chosen);
bool narrowElements(Program &P, Selection &Chosen);
// Decorations.cpp
bool dropOptions(Program &P, Selection &Chosen);
bool dropFeatures(Program &P, Selection &Chosen);
bool dropAttributes(Program &P, Selection &Chosen);
bool dropInstructionFlags(Program &P, Selection &Chosen);
bool dropDebugRecords(Program &P, Selection &Chosen);
bool dropGlobalNames(Program &P, Selection &Chosen);
bool dropNames(Program &P, Selection &Chosen);

/// Equal for instructions of one context with the same operation and types.
std::string formOf(const llvm::Instruction &I);

/// The functions whose signatures may change.
llvm::SmallVector<llvm::Function *> editableFunctions(const Program &P);

} // namespace lanefuzz

#endif // LANEFUZZ_TRIAGE_REDUCE_REDUCTION_H
