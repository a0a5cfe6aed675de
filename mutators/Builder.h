// An IRBuilder that also comes up with operands. It folds nothing.

#ifndef LANEFUZZ_MUTATORS_BUILDER_H
#define LANEFUZZ_MUTATORS_BUILDER_H

#include "ir/FunctionEditor.h"
#include "mutators/Types.h"
#include "support/Random.h"
#include "targets/Machine.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/NoFolder.h"

namespace lanefuzz {

class TargetIntrinsics;

/// What every mutation works with.
struct Workbench {
  FunctionEditor &Editor;
  const Flags &Config;
  const Machine &Target;
  Random &Rng;
  TargetIntrinsics &Intrinsics;
  /// The operations to write most, by the names that buildNamed() takes.
  llvm::ArrayRef<std::string> Favoured;
};

class Builder : public llvm::IRBuilder<llvm::NoFolder>, public Workbench {
public:
  /// Builds before \p Position, which must not be a phi.
  Builder(const Workbench &Bench, llvm::Instruction &Position);

  llvm::Module &module() const { return *Editor.function().getParent(); }

  /// The values that are defined before the position, nearest last.
  llvm::ArrayRef<llvm::Value *> available() const { return Available; }
  /// Makes \p V the next operand of its type.
  void prefer(llvm::Value *V) { Preferred.push_back(V); }

  /// A value that is not a constant: an old one, an argument or a load.
  llvm::Value *variable(llvm::Type *Ty);
  /// A variable, a constant or a splat.
  llvm::Value *operand(llvm::Type *Ty);
  /// A mask with the lanes of \p Ty.
  llvm::Value *mask(llvm::VectorType *Ty);
  llvm::Value *pointer();
  /// Where a \p Ty lies, in one of the ways that instructions can address it.
  llvm::Value *address(llvm::VectorType *Ty);
  /// What a pointer is signed with, besides its key.
  llvm::Value *discriminator();
  /// An index into \p Ty.
  llvm::Value *lane(llvm::VectorType *Ty);
  /// Every lane the same variable, in one of the spellings that front ends use.
  llvm::Value *splat(llvm::VectorType *Ty);
  llvm::Value *splatOf(llvm::Value *Scalar, llvm::VectorType *Ty);
  llvm::Constant *number(llvm::Type *Ty, uint64_t Value) {
    return llvm::ConstantInt::get(
        Ty, llvm::APInt(64, Value).zextOrTrunc(bitsOf(Ty)));
  }

  /// \p Count lanes of \p V from \p First on, which must be a multiple of it.
  llvm::Value *subvector(llvm::Value *V, unsigned First, unsigned Count);
  /// \p V as a \p Ty, through casts and changes of length; null if there is no
  /// natural way.
  llvm::Value *convert(llvm::Value *V, llvm::Type *Ty);
  /// A call whose overloaded types follow from its result and arguments.
  llvm::CallInst *intrinsic(llvm::Type *Result, llvm::Intrinsic::ID ID,
                            llvm::ArrayRef<llvm::Value *> Arguments) {
    return llvm::cast<llvm::CallInst>(CreateIntrinsic(Result, ID, Arguments));
  }
  /// A new function that is defined elsewhere.
  llvm::Function *declare(llvm::Type *Result,
                          llvm::ArrayRef<llvm::Type *> Parameters = {},
                          bool IsVariadic = false) const;
  llvm::Align alignmentFor(llvm::Type *Ty);

  /// Stores \p V where the caller can see it, so that it stays live.
  void store(llvm::Value *V);

private:
  llvm::Value *takePreferred(llvm::Type *Ty);
  llvm::Value *convertElements(llvm::Value *V, llvm::Type *Ty);

  llvm::SmallVector<llvm::Value *> Available;
  llvm::SmallVector<llvm::Value *> Preferred;
};

/// Returns or stores every result that nothing uses, so that the backend cannot
/// delete the work.
void keepResultsLive(const Workbench &Bench);

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_BUILDER_H
