#include "execution/reference/Limits.h"

#include "execution/reference/Lanes.h"
#include "support/Pattern.h"
#include "support/Status.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

static bool isModelled(Type *Ty) {
  constexpr unsigned MaxLanes = 1024, MaxWidth = 256;
  return all_of(leavesOf(Ty), [](Type *Leaf) {
    Type *Element = Leaf->getScalarType();
    const bool IsPlain =
        Element->isIntegerTy() || Element->isIEEELikeFPTy() ||
        (Element->isPointerTy() && Element->getPointerAddressSpace() == 0);
    return IsPlain && widthOf(Leaf) <= MaxWidth &&
           countLanes(Leaf, 1) <= MaxLanes;
  });
}

static absl::Status checkAttributes(AttributeList List, bool IsCall) {
  // Those of a value that the harness honours, or that promise nothing.
  static const RE2 OfValue(
      R"(zeroext|signext|inreg|immarg|noalias|nocapture|nofree|)"
      R"(captures.*|nonnull|align (1|2|4|8|16|32|64|128|256))");
  static const RE2 ChangesMeaning(
      R"(.*(fp-math.*"true"|denormal|aarch64_|sve-vector-bits).*|naked|noreturn|speculatable)");
  for (const unsigned Index : List.indexes())
    for (const Attribute Each : List.getAttributes(Index)) {
      const std::string Text = Each.getAsString();
      const bool IsAllowed =
          Index == AttributeList::FunctionIndex
              ? !matches(Text, ChangesMeaning)
              : matches(Text, OfValue) ||
                    (IsCall ? Each.hasAttribute(Attribute::Alignment)
                            : is_contained({"noundef", "readonly", "writeonly"},
                                           Text));
      if (!IsAllowed)
        return failure("attribute: " + Text);
    }
  return absl::OkStatus();
}

/// Whether it is clear where in memory each lane of \p Data lies.
static bool hasPlainLayout(const Instruction &Access, Type *Data) {
  if (Data->isStructTy())
    return false;
  return (!isa<CallBase>(Access) && !Data->isScalableTy()) ||
         (isPowerOf2_32(widthOf(Data)) && widthOf(Data) >= 8);
}

static absl::Status checkInstruction(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!isModelled(I.getType()))
    return failure("unusual type");
  for (const Value *Operand : Call ? Call->args() : I.operands()) {
    if (isa<BasicBlock, MetadataAsValue>(Operand))
      continue;
    if (!isModelled(Operand->getType()))
      return failure("unusual type");
    if (const auto *C = dyn_cast<Constant>(Operand); C && !constantValue(*C, 1))
      return failure("global or constant expression");
  }
  SmallVector<std::pair<unsigned, MDNode *>> Attached;
  I.getAllMetadataOtherThanDebugLoc(Attached);
  for (const unsigned Kind : make_first_range(Attached))
    if (Kind != LLVMContext::MD_nontemporal && Kind != LLVMContext::MD_loop)
      return failure("metadata");

  const bool Accesses =
      isa<LoadInst, StoreInst>(I) ||
      (isa<IntrinsicInst>(I) && I.mayReadOrWriteMemory() &&
       !isa<ConstrainedFPIntrinsic>(I) && Call->arg_size() > 0);
  if (Accesses &&
      !hasPlainLayout(I, I.getType()->isVoidTy() ? I.getOperand(0)->getType()
                                                 : I.getType()))
    return failure("access to packed lanes");
  if (const auto *Strict = dyn_cast<ConstrainedFPIntrinsic>(&I))
    if (!is_contained(
            {RoundingMode::Dynamic, RoundingMode::NearestTiesToEven},
            Strict->getRoundingMode().value_or(RoundingMode::Dynamic)))
      return failure("rounding mode");
  return Call ? checkAttributes(Call->getAttributes(), true) : absl::OkStatus();
}

absl::Status checkWithinLimits(const Function &F) {
  if (F.isVarArg() || !all_of(F.getFunctionType()->subtypes(), isModelled))
    return failure("unusual type");
  RETURN_IF_ERROR(checkAttributes(F.getAttributes(), false));
  for (const Instruction &I : instructions(F))
    RETURN_IF_ERROR(checkInstruction(I));
  return absl::OkStatus();
}

} // namespace lanefuzz
