#include "ir/IntrinsicSignature.h"

#include "compat/Ir.h"
#include "support/Random.h"
#include "support/VectorTypes.h"

#include "support/Pattern.h"
#include "targets/Machine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

using Part = compat::SignaturePart;

static IntrinsicSignature::Slot slotOf(const Part &Each) {
  using enum IntrinsicSignature::Slot;
  const bool IsVector = Each.IsVector == true;
  switch (Each.Holds) {
  case Part::Elements::Integer:
    return Integer;
  case Part::Elements::Float:
    return Float;
  case Part::Elements::Pointer:
    return IsVector ? PointerVector : Pointer;
  default:
    return IsVector ? Vector : Any;
  }
}

IntrinsicSignature::IntrinsicSignature(Intrinsic::ID ID)
    : ID(ID), Parts(compat::signatureOf(ID)) {
  for (const Part &Each : Parts) {
    if (Each.Is == Part::Kind::Slot)
      Slots.push_back(slotOf(Each));
    HasVector |= Each.Is == Part::Kind::Vector || Each.IsVector == true;
    Shape = stableHash(Shape, Each.Code);
  }
}

static bool fits(const Part &Slot, Type *Ty) {
  if (!Ty || Slot.IsVector == !Ty->isVectorTy())
    return false;
  switch (Slot.Holds) {
  case Part::Elements::Integer:
    return Ty->isIntOrIntVectorTy();
  case Part::Elements::Float:
    return Ty->isFPOrFPVectorTy();
  case Part::Elements::Pointer:
    return Ty->isPtrOrPtrVectorTy();
  default:
    return true;
  }
}

/// Whether LLVM can derive \p Each from the overloaded types. It would assert.
static bool canDerive(const Part &Each, ArrayRef<Type *> Overloads) {
  using enum Part::Kind;
  if (is_contained({Other, Vector, Slot}, Each.Is))
    return true;
  Type *Source = Overloads[Each.Source];
  if (!Source->isVectorTy())
    return false;
  if (Each.Is == Element || Each.Is == DividedLanes)
    return lanesOf(Source) % Each.Divisor == 0;
  if (Source->isPtrOrPtrVectorTy())
    return false;
  if (Each.Is == Extended)
    return Source->isIntOrIntVectorTy();
  const unsigned Narrowest = Source->isFPOrFPVectorTy() ? 16 : 8;
  return Each.Is == AsIntegers ||
         (bitsOf(Source) <= 64 && isPowerOf2_32(bitsOf(Source)) &&
          bitsOf(Source) >= Narrowest * (Each.Is == QuarteredElements ? 4 : 2));
}

FunctionType *
IntrinsicSignature::instantiate(LLVMContext &Context,
                                ArrayRef<Type *> Overloads) const {
  if (Overloads.size() != Slots.size())
    return nullptr;
  size_t Next = 0;
  for (const Part &Each : Parts)
    if (Each.Is == Part::Kind::Slot && !fits(Each, Overloads[Next++]))
      return nullptr;
  if (!all_of(Parts,
              [&](const Part &Each) { return canDerive(Each, Overloads); }))
    return nullptr;
  return Intrinsic::getType(Context, ID, Overloads);
}

bool isFlagOfVpCall(const Function &Callee, unsigned Parameter) {
  return VPIntrinsic::isVPIntrinsic(Callee.getIntrinsicID()) && Parameter > 0 &&
         Callee.getArg(Parameter)->getType()->isIntegerTy(1);
}

bool callsTargetIntrinsic(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && Call->getCalledFunction()->isTargetIntrinsic();
}

bool hidesImmediates(const Function &Callee) {
  const TargetFamily *Family = familyOfIntrinsic(Callee.getName());
  return Family && Family->Intrinsics.HidesImmediates;
}

bool isImmediate(const Argument &Parameter) {
  static const RE2 LedByOne(patternOfAll(&Backend::LedByImmediate));
  const Function &Callee = *Parameter.getParent();
  return Parameter.hasAttribute(Attribute::ImmArg) ||
         (Parameter.getType()->isIntegerTy() &&
          (hidesImmediates(Callee) ||
           (Parameter.getArgNo() == 0 && matches(Callee.getName(), LedByOne))));
}

SmallVector<std::optional<uint64_t>> immediateValuesOf(const CallBase &Call) {
  SmallVector<std::optional<uint64_t>> Values;
  for (const Argument &Parameter : Call.getCalledFunction()->args())
    if (const auto *Number =
            dyn_cast<ConstantInt>(Call.getArgOperand(Parameter.getArgNo()));
        isImmediate(Parameter))
      Values.push_back(Number ? std::optional(Number->getLimitedValue())
                              : std::nullopt);
  return Values;
}

std::string immediatesOf(const CallBase &Call) {
  SmallVector<std::string> Values;
  for (const std::optional<uint64_t> Each : immediateValuesOf(Call))
    if (Each)
      Values.push_back(std::to_string(*Each));
  return join(Values, ",");
}

std::string callKeyOf(const Flags &Config, const CallBase &Call) {
  const Function &F = *Call.getFunction();
  return join_items(' ', Config.triple().getArchName(), Config.get("mcpu"),
                    Config.get("mattr"),
                    F.getFnAttribute("target-features").getValueAsString(),
                    Machine::of(Config, &F).isStreaming() ||
                            mayRunInEitherMode(Config, F)
                        ? "streaming"
                        : "",
                    Call.getCalledFunction()->getName(), immediatesOf(Call));
}

std::optional<unsigned> lengthOperandOf(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  const TargetFamily *Family =
      Callee ? familyOfIntrinsic(Callee->getName()) : nullptr;
  if (!Family || !Family->Intrinsics.TakesPassthruAndLength ||
      none_of(Callee->getFunctionType()->subtypes(),
              [](Type *Ty) { return Ty->isScalableTy(); }))
    return std::nullopt;
  for (const Argument &Parameter : reverse(Callee->args()))
    if (!isImmediate(Parameter))
      return Parameter.getType()->isIntegerTy()
                 ? std::optional(Parameter.getArgNo())
                 : std::nullopt;
  return std::nullopt;
}

bool isRelaxedFloatOperation(const Instruction &I) {
  bool HasFloats = false;
  forEachType(I, [&](Type *Ty) { HasFloats |= Ty->isFPOrFPVectorTy(); });
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    const StringRef Name = Call->getCalledFunction()->getName();
    const bool OnlyMoves =
        Name.starts_with("llvm.masked.") || Name.starts_with("llvm.fabs.") ||
        (Name.starts_with("llvm.vector.") && !Name.contains("reduce"));
    return HasFloats && !OnlyMoves && !isa<ConstrainedFPIntrinsic>(I);
  }
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return Update->isFloatingPointOperation();
  return HasFloats && isa<BinaryOperator, FCmpInst, CastInst>(I) &&
         !isa<BitCastInst>(I);
}

Use *policyOperandOf(CallBase &Call) {
  const std::optional<unsigned> Length =
      callsTargetIntrinsic(Call) ? lengthOperandOf(Call) : std::nullopt;
  return Length && *Length + 2 == Call.arg_size() &&
                 Call.getType()->isVectorTy() &&
                 isa<ConstantInt>(Call.getArgOperand(*Length + 1))
             ? &Call.getArgOperandUse(*Length + 1)
             : nullptr;
}

} // namespace lanefuzz
