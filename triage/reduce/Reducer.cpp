#include "triage/reduce/Reducer.h"

#include "ir/FunctionEditor.h"
#include "support/Process.h"
#include "triage/reduce/Reduction.h"
#include "triage/reduce/UndefinedBehavior.h"

#include "absl/time/time.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {

/// In the order of how much each is likely to gain.
constexpr Reduction Reductions[] = {
    {dropFunctions, true},       {dropGlobals, true},
    {keepOneOperation, false},   {keepOneExpression, false},
    {dropBranches, true},        {dropInstructions, true},
    {dropArguments, true},       {returnEarlierValue, false},
    {bypassInstructions, false}, {foldInstructions, false},
    {dropOptions, true},         {dropFeatures, true},
    {dropAttributes, true},      {dropInstructionFlags, true},
    {operandsToArguments, true}, {narrowLanes, false},
    {narrowElements, false},     {simplifyConstants, false},
    {simplifyMasks, true},       {dropDebugRecords, true},
    {dropNames, false},          {dropGlobalNames, true},
};

namespace {
class Search {
public:
  Search(Program &Best, StillFails Fails, Deadline End)
      : Best(Best), Fails(Fails), End(End) {}

  bool mustStop() const { return stopRequested() || End.hasPassed(); }

  /// Tries the places in ever smaller groups. True if any could be simplified.
  bool run(const Reduction &Step) {
    bool Progress = false;
    unsigned Places = count(Step);
    for (unsigned Size = Step.InBulk ? Places : 1; Size > 0;
         Size = Size > 1 ? std::min((Size + 1) / 2, Places) : 0) {
      for (unsigned Begin = 0; Begin < Places && !mustStop();) {
        if (attempt(Step, {Begin, Begin + Size})) {
          Progress = true;
          Places = count(Step);
        } else {
          Begin += Size;
        }
      }
    }
    return Progress;
  }

private:
  unsigned count(const Reduction &Step) {
    Program Copy = Best.clone();
    Selection None(0, 0);
    Step.Apply(Copy, None);
    return None.places();
  }

  bool attempt(const Reduction &Step, Selection Chosen) {
    Program Candidate = Best.clone();
    if (!Step.Apply(Candidate, Chosen) ||
        countInstructions(Candidate.module()) == 0 ||
        !Candidate.verify().ok() ||
        countUndefinedBehavior(Candidate.module()) >
            countUndefinedBehavior(Best.module()))
      return false;
    // Seeing each candidate once saves compiles, and ends any circle of
    // changes.
    if (!Seen.insert(contentName(Candidate.toText(), 20)).second ||
        !Fails(Candidate))
      return false;
    Best = std::move(Candidate);
    return true;
  }

  Program &Best;
  StillFails Fails;
  Deadline End;
  StringSet<> Seen;
};
} // namespace

/// Less those that only make a constant.
static size_t countOperations(const Program &P) {
  size_t Count = 0;
  for (const Function &F : P.module())
    Count += count_if(instructions(F), [](const Instruction &I) {
      return !all_of(I.operand_values(), IsaPred<Constant>);
    });
  return Count;
}

bool reduce(Program &P, StillFails Fails, Deadline End, bool KeepsCause) {
  Search Current(P, Fails, End);
  auto RunAll = [&](bool WithOtherValues) {
    for (bool Progress = true; Progress && !Current.mustStop();) {
      Progress = false;
      for (const Reduction &Step : Reductions)
        if (WithOtherValues ||
            (Step.Apply != simplifyMasks && Step.Apply != simplifyConstants))
          Progress |= !Current.mustStop() && Current.run(Step);
    }
  };
  RunAll(/*WithOtherValues=*/!KeepsCause);
  if (KeepsCause) {
    Program Before = P.clone();
    RunAll(/*WithOtherValues=*/true);
    if (countOperations(P) < countOperations(Before) && Fails(Before))
      P = std::move(Before);
  }
  return !Current.mustStop();
}

std::optional<Program> distinctFunctions(const Program &P) {
  StringSet<> Forms;
  SmallPtrSet<const Function *, 16> Distinct;
  size_t Size = 0;
  for (const Function &F : P.module()) {
    for (const Instruction &I : instructions(F))
      if (Forms.insert(formOf(I)).second && Distinct.insert(&F).second)
        Size += F.getInstructionCount();
  }
  if (2 * Size > countInstructions(P.module()))
    return std::nullopt;
  Program Part = P.clone([&](const GlobalValue *Global) {
    return Distinct.contains(dyn_cast<Function>(Global));
  });
  dropUnusedDeclarations(Part.module());
  return Part;
}

} // namespace lanefuzz
