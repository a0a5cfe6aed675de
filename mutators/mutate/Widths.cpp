// Mutations of types.

#include "compat/Ir.h"
#include "ir/Retype.h"
#include "mutators/mutate/Mutations.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanefuzz {

/// The ordinary element of twice or half the width, or null.
static Type *scaled(Type *Element, bool Up) {
  const unsigned Bits = Up ? 2 * bitsOf(Element) : bitsOf(Element) / 2;
  LLVMContext &Context = Element->getContext();
  if (Element->isIntegerTy())
    return Bits >= 8 && Bits <= 64 && isPowerOf2_32(Bits)
               ? Type::getIntNTy(Context, Bits)
               : nullptr;
  return !Element->isFloatingPointTy() ? nullptr
         : Bits == 16                  ? Type::getHalfTy(Context)
         : Bits == 32                  ? Type::getFloatTy(Context)
         : Bits == 64                  ? Type::getDoubleTy(Context)
                                       : nullptr;
}

bool scaleTypes(MutationContext &C) {
  const Instruction *Sample = C.pickInstruction([](Instruction &I) {
    return I.getType()->isIntOrIntVectorTy() || I.getType()->isFPOrFPVectorTy();
  });
  if (!Sample)
    return false;
  Type *Ty =
      (C.Rng.percent(30) && Sample->isCast() ? Sample->getOperand(0) : Sample)
          ->getType();
  const bool Up = C.Rng.percent(50);
  const unsigned Way = C.Rng.below(85);
  auto Resized = [](ElementCount Old, bool Doubles) {
    return Doubles                      ? Old * 2
           : Old.getKnownMinValue() > 1 ? Old.divideCoefficientBy(2)
                                        : Old;
  };
  if (Way < 25) {
    Type *New = scaled(Ty->getScalarType(), Up);
    if (New && C.Rng.percent(30) && scaled(New, Up))
      New = scaled(New, Up);
    return New && changeElement(C.F, Ty->getScalarType(), New);
  }
  // With half the lanes, wider elements fill the same registers.
  if (Way < 55)
    return retype(C.F, [&](Type *Old) -> Type * {
      Type *Element = scaled(Old->getScalarType(), Up);
      Element = Element ? Element : Old->getScalarType();
      if (!Old->isVectorTy())
        return Ty->isVectorTy() && Old->isIntegerTy(64) ? Old : Element;
      const ElementCount Lanes = cast<VectorType>(Old)->getElementCount();
      return VectorType::get(Element, Way < 40 ? Resized(Lanes, !Up) : Lanes);
    });
  return Ty->isVectorTy() && changeLanes(C.F, [&](ElementCount Old) {
           return Way < 78 || Old.getKnownMinValue() == lanesOf(Ty)
                      ? Resized(Old, Up)
                      : Old;
         });
}

static bool isResize(const Instruction &I) {
  return isa<SExtInst, ZExtInst, TruncInst, SIToFPInst, UIToFPInst, FPToSIInst,
             FPToUIInst, FPExtInst, FPTruncInst>(I);
}

static Value *castTo(Builder &B, Value *V, Type *Ty, bool IsSigned) {
  return V->getType() == Ty
             ? V
             : B.CreateCast(CastInst::getCastOpcode(V, IsSigned, Ty, IsSigned),
                            V, Ty);
}

static bool isSigned(const Instruction &I) {
  return isa<SExtInst, SIToFPInst, FPToSIInst>(I);
}

/// Another width for \p Ty, by \p Way. May be null.
static Type *otherWidth(Type *Ty, unsigned Way) {
  Type *Element = bitsOf(Ty) == 1 ? Type::getInt8Ty(Ty->getContext())
                                  : scaled(Ty->getScalarType(), Way % 2);
  if (Element && Way % 3 == 0 && scaled(Element, Way % 2))
    Element = scaled(Element, Way % 2);
  return Element ? Ty->getWithNewType(Element) : nullptr;
}

/// Goes by way of a third type, with either sign on each leg.
bool splitCast(MutationContext &C) {
  const auto Chosen = pickAlike(C, isResize);
  const unsigned Way = C.Rng.below(12), Signs = C.Rng.below(4);
  return !Chosen.empty() && C.edit([&](const Workbench &Bench) {
    for (Instruction *Old : Chosen) {
      Type *Middle = otherWidth(
          Way < 6 ? Old->getType() : Old->getOperand(0)->getType(), Way);
      if (!Middle)
        return false;
      Builder B(Bench, *Old);
      Old->replaceAllUsesWith(
          castTo(B, castTo(B, Old->getOperand(0), Middle, Signs & 1),
                 Old->getType(), Signs & 2));
      Old->eraseFromParent();
    }
    return true;
  });
}

bool changeCastSource(MutationContext &C) {
  const auto Chosen = pickAlike(C, isResize);
  const unsigned Way = C.Rng.below(6);
  return !Chosen.empty() && C.edit([&](const Workbench &Bench) {
    for (Instruction *Old : Chosen) {
      Value *From = Old->getOperand(0);
      Type *Source = otherWidth(From->getType(), Way);
      if (!Source)
        return false;
      Builder B(Bench, *Old);
      auto *Load = dyn_cast<LoadInst>(From);
      Value *New = Load ? B.CreateAlignedLoad(Source, Load->getPointerOperand(),
                                              Load->getAlign())
                   : isa<Argument>(From)
                       ? static_cast<Value *>(Bench.Editor.addArgument(Source))
                       : castTo(B, From, Source, isSigned(*Old));
      Old->replaceAllUsesWith(castTo(B, New, Old->getType(), isSigned(*Old)));
      Old->eraseFromParent();
      if (Load && Load->use_empty())
        Load->eraseFromParent();
    }
    return true;
  });
}

/// Combines look through a bitcast, and then forget that the lanes differ.
bool reinterpretLanes(MutationContext &C) {
  Instruction *Old = C.pickInstruction([](Instruction &I) {
    return isa<BinaryOperator, IntrinsicInst>(I) && I.getType()->isVectorTy() &&
           I.getType()->isIntOrIntVectorTy() && !I.use_empty() &&
           all_of(I.operand_values(), [&](Value *Each) {
             return Each->getType() == I.getType() ||
                    !Each->getType()->isVectorTy();
           });
  });
  const bool Up = C.Rng.percent(50);
  Type *Element = Old ? scaled(Old->getType()->getScalarType(), Up) : nullptr;
  if (!Element || (Up && lanesOf(Old->getType()) % 2))
    return false;
  auto *From = cast<VectorType>(Old->getType());
  auto *To =
      VectorType::get(Element, Up ? lanesOf(From) / 2 : 2 * lanesOf(From),
                      From->isScalableTy());
  IRBuilder<> B(Old);
  SmallVector<Value *> Operands;
  for (Value *Each : drop_end(Old->operand_values(), isa<CallBase>(Old))) {
    const auto *Number = dyn_cast<Constant>(Each);
    Operands.push_back(
        Each->getType() != From ? Each
        : Number && Number->getSplatValue()
            ? ConstantVector::getSplat(To->getElementCount(),
                                       cast<Constant>(B.CreateSExtOrTrunc(
                                           Number->getSplatValue(), Element)))
            : B.CreateBitCast(Each, To));
  }
  Value *New = nullptr;
  if (const auto *Call = dyn_cast<IntrinsicInst>(Old)) {
    auto Overloads = compat::overloadsOf(*Call->getCalledFunction());
    std::ranges::replace(Overloads, From, To);
    Function *Callee = compat::declareIntrinsic(
        C.P.module(), Call->getIntrinsicID(), Overloads);
    if (Callee->getReturnType() != To ||
        !equal(Callee->getFunctionType()->params(),
               map_range(Operands, [](Value *V) { return V->getType(); })))
      return false;
    New = B.CreateCall(Callee, Operands);
  } else {
    New = B.CreateNAryOp(Old->getOpcode(), Operands);
  }
  Old->replaceAllUsesWith(B.CreateBitCast(New, From));
  Old->eraseFromParent();
  dropUnusedDeclarations(C.P.module());
  return true;
}

/// Makes vectors of all the scalars that are numbers.
static bool vectorize(Function &F, ElementCount Lanes) {
  return retype(F, [&](Type *Ty) -> Type * {
    return Ty->isIntegerTy() || Ty->isFloatingPointTy()
               ? VectorType::get(Ty, Lanes)
               : Ty;
  });
}

/// Does the same computation on one lane, as a scalar.
bool toScalars(MutationContext &C) {
  return C.pickInstruction([](Instruction &I) {
    return I.getType()->isVectorTy();
  }) && retype(C.F, [](Type *Old) { return Old->getScalarType(); });
}

/// Does the same computation on other elements, on another number of lanes, or
/// on scalars in place of vectors and the other way round.
bool changeType(MutationContext &C) {
  const Instruction *Sample = C.pickInstruction([](Instruction &I) {
    return I.getType()->isVectorTy() || isa<BinaryOperator>(I);
  });
  if (!Sample)
    return false;
  Type *Ty = Sample->getType();
  const Machine &Target = Machine::of(C.P.Config, &C.F);
  const unsigned Draw = C.Rng.below(100);
  if (Draw >= 60 && !Ty->isVectorTy())
    return vectorize(C.F,
                     randomVector(Ty->getContext(), Domain::Any, Target, C.Rng)
                         ->getElementCount());
  if (Draw < 40 || !Ty->isVectorTy()) {
    const Domain Elements =
        Ty->isFPOrFPVectorTy() ? Domain::Float : Domain::Integer;
    Type *New = randomElement(
        Ty->getContext(), C.Rng.percent(85) ? Elements : Domain::Any, C.Rng);
    return New != Ty->getScalarType() &&
           changeElement(C.F, Ty->getScalarType(), New);
  }
  if (Draw < 46)
    return toScalars(C);
  if (Draw < 58)
    return changeLanes(C.F, [&](ElementCount Old) {
      return ElementCount::get(Old.getKnownMinValue(), !Ty->isScalableTy());
    });
  // All lengths scale alike, so that halves and bitcasts still fit.
  const unsigned Before = lanesOf(Ty),
                 After =
                     randomLanes(bitsOf(Ty), Ty->isScalableTy(), Target, C.Rng);
  return Before != After && changeLanes(C.F, [&](ElementCount Old) {
           return ElementCount::get(
               std::max(1U, Old.getKnownMinValue() * After / Before),
               Old.isScalable());
         });
}

} // namespace lanefuzz
