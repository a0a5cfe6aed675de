// What LLVM's table says about the types of an intrinsic.

#ifndef LANEFUZZ_IR_INTRINSICSIGNATURE_H
#define LANEFUZZ_IR_INTRINSICSIGNATURE_H

#include "compat/Ir.h"

#include "targets/Flags.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Intrinsics.h"

namespace lanefuzz {

class IntrinsicSignature {
public:
  /// What an overloaded type must be.
  enum class Slot : uint8_t {
    Any,
    Integer,
    Float,
    Vector,
    Pointer,
    PointerVector
  };

  explicit IntrinsicSignature(llvm::Intrinsic::ID ID);

  llvm::Intrinsic::ID id() const { return ID; }
  llvm::StringRef name() const { return llvm::Intrinsic::getBaseName(ID); }
  llvm::ArrayRef<Slot> slots() const { return Slots; }
  /// Whether it takes or returns a vector whatever its overloaded types are.
  bool alwaysHasVector() const { return HasVector; }
  /// Equal for intrinsics with the same signature.
  uint64_t shape() const { return Shape; }

  /// Its type with \p Overloads in the slots, or null if they do not fit.
  llvm::FunctionType *instantiate(llvm::LLVMContext &Context,
                                  llvm::ArrayRef<llvm::Type *> Overloads) const;

private:
  llvm::Intrinsic::ID ID;
  std::vector<compat::SignaturePart> Parts;
  llvm::SmallVector<Slot> Slots;
  bool HasVector = false;
  uint64_t Shape = 0;
};

/// Whether this parameter is a flag such as that of llvm.vp.abs. It must be a
/// constant, which LLVM's table does not say.
bool isFlagOfVpCall(const llvm::Function &Callee, unsigned Parameter);

/// Whether \p I calls an intrinsic that belongs to one backend.
bool callsTargetIntrinsic(const llvm::Instruction &I);

/// Whether every integer parameter of \p Callee is an immediate, though LLVM's
/// table does not say so.
bool hidesImmediates(const llvm::Function &Callee);

/// Whether a parameter of a target intrinsic needs a constant.
bool isImmediate(const llvm::Argument &Parameter);

/// The immediates of a call of a target intrinsic. One that is not a constant
/// has no value.
llvm::SmallVector<std::optional<uint64_t>>
immediateValuesOf(const llvm::CallBase &Call);
/// Those that are constants, with commas between.
std::string immediatesOf(const llvm::CallBase &Call);

/// Names the machine, the overload and the immediates of such a call.
std::string callKeyOf(const Flags &Config, const llvm::CallBase &Call);

/// The operand that gives the vector length of a call of a target intrinsic.
std::optional<unsigned> lengthOperandOf(const llvm::CallBase &Call);

/// The operand of such a call that says, in two bits, whether its tail and its
/// inactive lanes are agnostic; or null.
llvm::Use *policyOperandOf(llvm::CallBase &Call);

/// Whether \p I reads or writes floats in a way that strict functions forbid.
bool isRelaxedFloatOperation(const llvm::Instruction &I);

} // namespace lanefuzz

#endif // LANEFUZZ_IR_INTRINSICSIGNATURE_H
