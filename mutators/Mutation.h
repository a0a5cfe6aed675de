// What a mutation works with.

#ifndef LANEFUZZ_MUTATORS_MUTATION_H
#define LANEFUZZ_MUTATORS_MUTATION_H

#include "ir/Input.h"
#include "ir/IntrinsicSignature.h"
#include "mutators/generate/Operations.h"
#include "targets/Configurations.h"

namespace lanefuzz {

struct Sketch;

/// What mutations may draw on besides their program. Each may be empty.
struct Materials {
  /// See Workbench.
  llvm::ArrayRef<std::string> Favoured;
  llvm::ArrayRef<Sketch> Sketches;
  /// Gives another input to take a piece from.
  std::function<std::optional<Input>()> PickDonor;
};

struct MutationContext {
  Program &P;
  /// The function to change.
  llvm::Function &F;
  Random &Rng;
  const Configurations &Configs;
  TargetIntrinsics &Intrinsics;
  const Materials &Sources;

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

/// One instruction for which \p Fits holds, and now and then all that are like
/// it. Many shapes do the same to two values, and accept only a change to both.
llvm::SmallVector<llvm::Instruction *>
pickAlike(const MutationContext &C,
          llvm::function_ref<bool(llvm::Instruction &)> Fits);

inline bool holdsNumbers(const llvm::Value &V) {
  return V.getType()->isIntOrIntVectorTy() || V.getType()->isFPOrFPVectorTy();
}

/// Builds a favoured operation, or a row of \p Table that suits \p Ty. Of a
/// struct, it extracts every field and returns one.
llvm::Value *buildOperation(Builder &B, llvm::ArrayRef<Operation> Table,
                            llvm::VectorType *Ty);
llvm::ArrayRef<Operation> pickOperationTable(Random &Rng);

/// A constant to put in \p Operand, which suits a divisor or a shift amount.
llvm::Constant *constantFor(const llvm::Use &Operand, Random &Rng);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_MUTATION_H
