// The differences between versions of LLVM in its IR and its intrinsics.

#ifndef LANEFUZZ_COMPAT_IR_H
#define LANEFUZZ_COMPAT_IR_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/TargetParser/Triple.h"

#include <optional>
#include <vector>

namespace lanefuzz::compat {

void setTriple(llvm::Module &M, const llvm::Triple &Triple);

void dropModuleAssembly(llvm::Module &M);

/// Makes equal modules print alike.
void prepareForPrinting(llvm::Module &M);

bool isTargetIntrinsic(llvm::Intrinsic::ID ID);

bool isBranch(const llvm::Value *V);

/// Null if this LLVM has no byte type.
llvm::Type *byteType(llvm::LLVMContext &Context, unsigned Bits);
/// Whether \p Ty is a byte type, or a vector of one.
bool holdsBytes(const llvm::Type *Ty);
/// Nothing unless \p C is a constant of a byte type, or a splat of one.
std::optional<llvm::APInt> bitsOfBytes(const llvm::Constant &C);
/// These are null if this LLVM lacks the instruction.
llvm::Value *createBitInsert(llvm::IRBuilderBase &B, llvm::Value *Base,
                             llvm::Value *Part, llvm::Value *Offset);
llvm::Value *createBitExtract(llvm::IRBuilderBase &B, llvm::Type *Ty,
                              llvm::Value *Source, llvm::Value *Offset);

/// A negative \p Offset counts from the end of \p First.
llvm::Value *createSplice(llvm::IRBuilderBase &B, llvm::Value *First,
                          llvm::Value *Second, int64_t Offset);

llvm::Function *declareIntrinsic(llvm::Module &M, llvm::Intrinsic::ID ID,
                                 llvm::ArrayRef<llvm::Type *> Overloads = {});

/// The intrinsic that a name, with or without type suffixes, stands for.
llvm::Intrinsic::ID findIntrinsic(llvm::StringRef Name);

/// The types in the overloaded slots of the intrinsic \p Declared.
llvm::SmallVector<llvm::Type *> overloadsOf(const llvm::Function &Declared);

/// The VP intrinsic that does \p Opcode under a mask, if this LLVM has one.
llvm::Intrinsic::ID predicatedForm(unsigned Opcode);

/// The predicate of a comparison: plain, constrained or predicated.
llvm::CmpInst::Predicate predicateOf(const llvm::Instruction &Compare);

/// One type of an intrinsic's signature, as LLVM's table gives it.
struct SignaturePart {
  enum class Kind : uint8_t {
    Other,
    /// A vector that is the same in every overload.
    Vector,
    /// An overloaded slot.
    Slot,
    // These follow from the type in the slot Source.
    Extended,
    Truncated,
    HalvedElements,
    QuarteredElements,
    Element,
    AsIntegers,
    DividedLanes,
  };
  enum class Elements : uint8_t { Any, Integer, Float, Pointer };

  Kind Is = Kind::Other;
  /// What a slot takes. With no value in IsVector, scalars and vectors.
  Elements Holds = Elements::Any;
  std::optional<bool> IsVector;
  unsigned Source = 0;
  unsigned Divisor = 1;
  /// Equal for parts that are alike.
  uint64_t Code = 0;
};

std::vector<SignaturePart> signatureOf(llvm::Intrinsic::ID ID);

} // namespace lanefuzz::compat

#endif // LANEFUZZ_COMPAT_IR_H
