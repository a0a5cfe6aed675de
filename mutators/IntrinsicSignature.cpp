#include "mutators/IntrinsicSignature.h"

#include "codegen/Compat.h"
#include "mutators/Types.h"
#include "support/Random.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

using Part = Intrinsic::IITDescriptor;

static std::optional<IntrinsicSignature::Slot> slotOf(const Part &Each) {
  using enum IntrinsicSignature::Slot;
  if (Each.Kind == Part::VecOfAnyPtrsToElt)
    return PointerVector;
  if (Each.Kind != Part::Argument)
    return std::nullopt;
  switch (Each.getArgumentKind()) {
  case Part::AK_Any:
    return Any;
  case Part::AK_AnyInteger:
    return Integer;
  case Part::AK_AnyFloat:
    return Float;
  case Part::AK_AnyVector:
    return Vector;
  case Part::AK_AnyPointer:
    return Pointer;
  default:
    return std::nullopt;
  }
}

IntrinsicSignature::IntrinsicSignature(Intrinsic::ID ID) : ID(ID) {
  Intrinsic::getIntrinsicInfoTableEntries(ID, Parts);
  for (const Part &Each : Parts) {
    const std::optional<Slot> Kind = slotOf(Each);
    if (Kind)
      Slots.push_back(*Kind);
    HasVector |= Each.Kind == Part::Vector || Kind == Slot::Vector;
    Shape = stableHash(Shape, Each.Kind,
                       Each.Kind == Part::Argument ? Each.Argument_Info : 0);
  }
}

bool IntrinsicSignature::fits(Slot Kind, Type *Ty) {
  switch (Kind) {
  case Slot::Any:
    return true;
  case Slot::Integer:
    return Ty->isIntOrIntVectorTy();
  case Slot::Float:
    return Ty->isFPOrFPVectorTy();
  case Slot::Vector:
    return Ty->isVectorTy();
  case Slot::Pointer:
    return Ty->isPointerTy();
  case Slot::PointerVector:
    return Ty->isVectorTy() && Ty->isPtrOrPtrVectorTy();
  }
  return false;
}

/// Whether LLVM can derive \p Each from the overloaded types. It would assert.
static bool canDerive(const Part &Each, ArrayRef<Type *> Overloads) {
  if (const auto Division = compat::laneDivision(Each)) {
    Type *Whole = Overloads[Division->Overload];
    return Whole->isVectorTy() && lanesOf(Whole) % Division->Divisor == 0;
  }
  if (!is_contained({Part::ExtendArgument, Part::TruncArgument,
                     Part::Subdivide2Argument, Part::Subdivide4Argument,
                     Part::VecElementArgument, Part::VecOfBitcastsToInt},
                    Each.Kind))
    return true;
  Type *Source = Overloads[Each.getArgumentNumber()];
  if (Each.Kind == Part::VecElementArgument)
    return Source->isVectorTy();
  if (!Source->isVectorTy() || Source->isPtrOrPtrVectorTy())
    return false;
  if (Each.Kind == Part::ExtendArgument)
    return Source->isIntOrIntVectorTy();
  const unsigned Narrowest = Source->isFPOrFPVectorTy() ? 16 : 8;
  return Each.Kind == Part::VecOfBitcastsToInt ||
         (bitsOf(Source) <= 64 && isPowerOf2_32(bitsOf(Source)) &&
          bitsOf(Source) >=
              Narrowest * (Each.Kind == Part::Subdivide4Argument ? 4 : 2));
}

FunctionType *
IntrinsicSignature::instantiate(LLVMContext &Context,
                                ArrayRef<Type *> Overloads) const {
  if (Overloads.size() != Slots.size())
    return nullptr;
  for (const auto &[Kind, Ty] : zip(Slots, Overloads))
    if (!Ty || !fits(Kind, Ty))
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

} // namespace lanefuzz
