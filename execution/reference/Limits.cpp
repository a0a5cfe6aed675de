#include "execution/reference/Limits.h"

#include "compat/Ir.h"
#include "execution/reference/Lanes.h"
#include "ir/IntrinsicSignature.h"
#include "store/Cause.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace lanefuzz {

/// The scalars and vectors in \p Ty, or a huge number if one is not modelled.
static uint64_t countLeaves(Type *Ty) {
  constexpr unsigned MaxLanes = 1024, MaxWidth = 256, OrdinarySpaces = 256;
  if (Ty->isArrayTy())
    return SaturatingMultiply(
        Ty->getArrayNumElements(),
        std::max<uint64_t>(1, countLeaves(Ty->getArrayElementType())));
  if (hasFields(Ty) || Ty->isVoidTy()) {
    uint64_t Count = 0;
    for (Type *Field : fieldsOf(Ty))
      Count = SaturatingAdd(Count, countLeaves(Field));
    return Count;
  }
  Type *Element = Ty->getScalarType();
  const bool IsPlain = Element->isIntegerTy() ||
                       (compat::holdsBytes(Ty) && widthOf(Ty) >= 8 &&
                        isPowerOf2_32(widthOf(Ty))) ||
                       Element->isIEEELikeFPTy() ||
                       (Element->isPointerTy() &&
                        Element->getPointerAddressSpace() < OrdinarySpaces);
  return IsPlain && widthOf(Ty) <= MaxWidth && countLanes(Ty, 1) <= MaxLanes
             ? 1
             : UINT64_MAX;
}

static bool isModelled(Type *Ty) { return countLeaves(Ty) <= 64; }

/// Only a pointer from llvm.stacksave may be restored, and the reference does
/// not follow one through memory or a phi.
static bool mayRestoreStrayStack(const CallBase &Call) {
  using namespace PatternMatch;
  return match(&Call, m_Intrinsic<Intrinsic::stackrestore>(
                          m_Unless(m_Intrinsic<Intrinsic::stacksave>())));
}

static absl::Status checkCall(const CallBase &Call) {
  if (const auto *Assembly = dyn_cast<InlineAsm>(Call.getCalledOperand()))
    return StringRef(Assembly->getAsmString()).empty() &&
                   !Call.getType()->isStructTy() &&
                   !StringRef(Assembly->getConstraintString()).contains("=*")
               ? absl::OkStatus()
               : declined(Cause::InlineAssembly);
  const auto *Callee = dyn_cast<Function>(Call.getCalledOperand());
  // Only the stand-in for a variadic function has another type than its call.
  if (!Callee ||
      (!Call.getCalledFunction() &&
       !Callee->hasFnAttribute(StandInAttribute)) ||
      !isa<CallInst>(Call) || Call.hasOperandBundles() ||
      mayRestoreStrayStack(Call))
    return declined(Cause::UnusualCall);
  if (Callee->getName() == HostileRoutine)
    return absl::OkStatus();
  if (Callee->isIntrinsic()) {
    // The language reference does not say where such lanes lie.
    Type *Data = Call.getType()->isVoidTy() && Call.arg_size()
                     ? Call.getArgOperand(0)->getType()
                     : Call.getType();
    Data = Data->isStructTy() ? Data->getStructElementType(0) : Data;
    const StringRef Name = Callee->getName();
    const bool IsOdd = Data->isVectorTy() &&
                       (widthOf(Data) < 8 || !isPowerOf2_32(widthOf(Data)));
    const bool IsConsecutive =
        any_of(std::array{"masked.load", "masked.store", "vp.load", "vp.store"},
               [&](StringRef Part) { return Name.contains(Part); });
    if (IsOdd && (Name.contains("expandload") ||
                  Name.contains("compressstore") || Name.contains("load.ff") ||
                  (IsConsecutive && Data->isScalableTy() &&
                   countLanes(Data, 1) * widthOf(Data) % 8)))
      return declined(Cause::PackedLanes);
    return absl::OkStatus();
  }
  bool Agrees = Callee->getCallingConv() == Call.getCallingConv() &&
                Callee->getFnAttribute("target-features") ==
                    Call.getFunction()->getFnAttribute("target-features");
  // RISC-V passes a fixed vector in as many registers as the least length
  // needs.
  Agrees &=
      none_of(Call.getFunctionType()->subtypes(), IsaPred<FixedVectorType>) ||
      Callee->isDeclaration() ||
      Callee->getFnAttribute(Attribute::VScaleRange) ==
          Call.getFunction()->getFnAttribute(Attribute::VScaleRange);
  for (const unsigned Index : Call.getAttributes().indexes())
    for (const Attribute::AttrKind Kind :
         {Attribute::ZExt, Attribute::SExt, Attribute::InReg, Attribute::ByVal,
          Attribute::StructRet})
      Agrees &= !Call.getAttributes().hasAttributeAtIndex(Index, Kind) ||
                Index > Call.getFunctionType()->getNumParams() ||
                Call.getAttributeAtIndex(Index, Kind) ==
                    Callee->getAttributeAtIndex(Index, Kind);
  return Agrees ? absl::OkStatus()
                : declined(Cause::UnusualCall, "its ABI is not the callee's");
}

static absl::Status checkInstruction(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!isModelled(I.getType()))
    return declined(Cause::UnusualType);
  for (const Value *Operand : Call ? Call->args() : I.operands()) {
    if (isa<BasicBlock, MetadataAsValue>(Operand))
      continue;
    if (!isModelled(Operand->getType()))
      return declined(Cause::UnusualType);
    if (const auto *C = dyn_cast<Constant>(Operand);
        C && !constantValue(*C, 1, Addresses()))
      return declined(Cause::ConstantExpression);
  }
  return Call ? checkCall(*Call) : absl::OkStatus();
}

absl::Status checkWithinLimits(const Function &F) {
  if (!all_of(F.getFunctionType()->subtypes(), isModelled))
    return declined(Cause::UnusualType);
  // Such code has no frame, and only ever jumps on.
  if (F.getCallingConv() == CallingConv::GHC)
    return declined(Cause::CallingConvention);
  for (const Instruction &I : instructions(F))
    RETURN_IF_ERROR(checkInstruction(I));
  return absl::OkStatus();
}

absl::StatusOr<RoundingMode> roundingModeOf(const Module &M) {
  SmallSet<RoundingMode, 2> Modes;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      if (const auto *Strict = dyn_cast<ConstrainedFPIntrinsic>(&I))
        Modes.insert(Strict->getRoundingMode().value_or(RoundingMode::Dynamic));
      else if (isRelaxedFloatOperation(I))
        Modes.insert(RoundingMode::NearestTiesToEven);
  const bool IsFree =
      Modes.erase(RoundingMode::Dynamic) &&
      none_of(M, [](const Function &F) { return F.isTargetIntrinsic(); });
  if (Modes.size() > 1 || Modes.contains(RoundingMode::NearestTiesToAway))
    return declined(Cause::RoundingMode);
  return !Modes.empty() ? *Modes.begin()
         : IsFree       ? RoundingMode::Dynamic
                        : RoundingMode::NearestTiesToEven;
}

} // namespace lanefuzz
