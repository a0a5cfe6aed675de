// The ways to change a program. Each is one file in mutations/, one line here
// and one row in Mutator.cpp.

#ifndef LANEFUZZ_MUTATORS_MUTATION_H
#define LANEFUZZ_MUTATORS_MUTATION_H

#include "ir/Input.h"
#include "ir/IntrinsicSignature.h"
#include "mutators/Operations.h"
#include "targets/Configurations.h"

namespace lanefuzz {

struct MutationContext {
  Program &P;
  /// The function to change.
  llvm::Function &F;
  Random &Rng;
  const Configurations &Configs;
  TargetIntrinsics &Intrinsics;
  /// Another input, or null.
  const Input *Donor;
  /// See Workbench.
  llvm::ArrayRef<std::string> Favoured = {};

  /// Runs \p Edit on the function. If it returns true, keeps the results live
  /// and gives the function the signature that it now needs.
  bool edit(llvm::function_ref<bool(const Workbench &)> Edit,
            bool KeepUnusedArguments = false);

  /// A random instruction for which \p Fits holds, or null.
  llvm::Instruction *
  pickInstruction(llvm::function_ref<bool(llvm::Instruction &)> Fits) const;
  /// A random instruction before which code can be inserted.
  llvm::Instruction &pickPosition() const;
  /// A random operand that can be any value, and for which \p Fits holds.
  llvm::Use *pickOperand(llvm::function_ref<bool(llvm::Use &)> Fits) const;
  llvm::Use *pickVectorOperand() const;
};

// A mutation returns false if it does not apply. It may leave the program
// broken even when it returns true: the Mutator checks, and tries another.
bool insertOperation(MutationContext &C, llvm::ArrayRef<Operation> Table);
bool insertScalar(MutationContext &C);
bool replaceOperation(MutationContext &C);
bool deleteOperation(MutationContext &C);
bool slice(MutationContext &C);
bool toScalars(MutationContext &C);
bool rewireOperand(MutationContext &C);
bool mirror(MutationContext &C);
bool addUse(MutationContext &C);
bool makeLaterResult(MutationContext &C);
bool changeConstant(MutationContext &C);
bool fixOperands(MutationContext &C);
bool makeLateConstant(MutationContext &C);
bool changeOpcode(MutationContext &C);
bool changeFlags(MutationContext &C);
bool changeType(MutationContext &C);
bool predicate(MutationContext &C);
bool addBranch(MutationContext &C);
bool addSwitch(MutationContext &C);
bool addLoop(MutationContext &C);
bool addCleanup(MutationContext &C);
bool addAssemblyJump(MutationContext &C);
bool addArguments(MutationContext &C);
bool changeConfiguration(MutationContext &C);
bool changeAttributes(MutationContext &C);
bool shapeFrame(MutationContext &C);
bool advancePointer(MutationContext &C);
bool repeatFunction(MutationContext &C);
bool endInCall(MutationContext &C);
bool addDebugInfo(MutationContext &C);
bool guessIntrinsic(MutationContext &C);
bool splice(MutationContext &C);

/// Builds a favoured operation, or a row of \p Table that suits \p Ty. Of a
/// struct, it extracts every field and returns one.
llvm::Value *buildOperation(Builder &B, llvm::ArrayRef<Operation> Table,
                            llvm::VectorType *Ty);
llvm::ArrayRef<Operation> pickOperationTable(Random &Rng);

/// A constant to put in \p Operand, which suits a divisor or a shift amount.
llvm::Constant *constantFor(const llvm::Use &Operand, Random &Rng);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_MUTATION_H
