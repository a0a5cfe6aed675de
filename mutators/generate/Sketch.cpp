#include "mutators/generate/Sketch.h"

#include "compat/Ir.h"
#include "ir/IntrinsicSignature.h"
#include "mutators/AttestedDraw.h"
#include "mutators/Constants.h"

using namespace llvm;

namespace lanefuzz {

static Intrinsic::ID targetIntrinsicNamed(StringRef Name) {
  const Intrinsic::ID ID =
      Name.starts_with("llvm.") ? compat::findIntrinsic(Name) : 0;
  return ID && compat::isTargetIntrinsic(ID) ? ID : 0;
}

/// Rewrites ask for masks that are all true, and for the same mask, length or
/// passthru twice.
static void shareSideOperands(Builder &B, Instruction &Made, Value *Inner) {
  auto *Earlier = dyn_cast<Instruction>(Inner);
  // A call takes it as its first operand, which is often a passthru.
  SmallVector<Use *> Places;
  for (Use &Own : Made.operands())
    if (isa<CallBase>(Made) && Own->getType() == Inner->getType() &&
        acceptsAnyValue(Own))
      Places.push_back(&Own);
  if (!Places.empty())
    Places.front()->swap(*B.Rng.pick(Places));
  if (Use *Policy =
          isa<CallBase>(Made) ? policyOperandOf(cast<CallBase>(Made)) : nullptr)
    Policy->set(B.number(Policy->get()->getType(), B.Rng.below(4)));
  for (Use &Own : Made.operands()) {
    if (Own == Inner || !acceptsAnyValue(Own))
      continue;
    SmallVector<Value *> Alike;
    if (Earlier)
      copy_if(Earlier->operand_values(), std::back_inserter(Alike),
              [&](Value *Each) { return Each->getType() == Own->getType(); });
    if (isa<CallBase>(Made) && Own->getType()->isVectorTy() &&
        Own->getType()->isIntOrIntVectorTy(1) && B.Rng.percent(35))
      Own = Constant::getAllOnesValue(Own->getType());
    else if (!Alike.empty() &&
             B.Rng.percent(Own->getType() == Inner->getType() ? 30 : 70))
      Own = B.Rng.pick(Alike);
  }
}

namespace {
class SketchWriter {
public:
  SketchWriter(Builder &B, const Sketch &Shape)
      : B(B), PrefersIntrinsics(B.Rng.percent(50)) {
    Leaf = randomVector(B.getContext(), Domain::Any, B.Target, B.Rng);
    if (!Shape.Widths.empty() && B.Rng.percent(75))
      Leaf = withIntegers(Leaf, B.Rng.pick(Shape.Widths));
    // Target intrinsics take only the types of registers.
    for (const Sketch::Step &Each : Shape.Steps)
      for (const std::string &Name : Each.Names)
        if (const Intrinsic::ID ID = targetIntrinsicNamed(Name);
            ID && PrefersIntrinsics)
          for (unsigned Try = 0;
               Try < 12 && !drawAttestedOn(Leaf, B.Target, B.Rng, ID); ++Try)
            Leaf = randomVector(B.getContext(), Domain::Any, B.Target, B.Rng);
    // Most constants of a shape follow from the width of its narrowest value.
    Bits = Shape.Numbers.empty() || B.Rng.percent(60)
               ? bitsOf(Leaf)
               : B.Rng.pick(Shape.Numbers);
  }

  Value *grow(ArrayRef<Sketch::Step> Steps) {
    if (Steps.empty())
      return B.Editor.addArgument(Leaf);
    Random Again = B.Rng;
    Value *Inner = grow(Steps.drop_front());
    auto *Ty = dyn_cast<VectorType>(Inner->getType());
    if (!Ty)
      return Inner;
    B.prefer(Inner);
    auto *Made = dyn_cast_or_null<Instruction>(
        buildNamed(B, pickName(Steps.front()), Ty));
    if (!Made || !isDataType(Made->getType()))
      return Inner;
    if (Made->getNumOperands() > 0)
      shareSideOperands(B, *Made, Inner);
    if (Made->getNumOperands() < 2 || Made->getOperand(0) != Inner ||
        Made->getOperand(1)->getType() != Ty ||
        !acceptsAnyValue(Made->getOperandUse(1)))
      return Made;
    if (Steps.size() > 1 && B.Rng.percent(Steps[1].IsDoubled ? 75 : 12)) {
      const IRBuilderBase::InsertPointGuard Return(B);
      B.SetInsertPoint(Made);
      std::swap(Again, B.Rng);
      if (Value *Twin = grow(Steps.drop_front()); Twin->getType() == Ty)
        Made->setOperand(1, Twin);
      std::swap(Again, B.Rng);
    } else if (Ty->isIntOrIntVectorTy() && B.Rng.percent(70)) {
      Made->setOperand(1, B.number(Ty, Made->isShift() ? amount() : bound()));
    }
    return Made;
  }

private:
  StringRef pickName(const Sketch::Step &Own) {
    SmallVector<StringRef> Names;
    copy_if(Own.Names, std::back_inserter(Names), [&](StringRef Name) {
      return (targetIntrinsicNamed(Name) != 0) == PrefersIntrinsics;
    });
    return Names.empty() ? StringRef(B.Rng.pick(Own.Names)) : B.Rng.pick(Names);
  }
  uint64_t amount() { return Bits - B.Rng.pick({0, 0, 1, 1, -1}); }
  uint64_t bound() {
    const uint64_t Power = uint64_t{1} << (Bits - B.Rng.below(2)) % 64;
    return B.Rng.pick({Power - 1, Power - 1, Power - 1, Power, -Power, Bits});
  }

  Builder &B;
  const bool PrefersIntrinsics;
  VectorType *Leaf;
  uint64_t Bits;
};
} // namespace

bool writeSketch(MutationContext &C) {
  if (C.Sources.Sketches.empty())
    return false;
  const Sketch &Shape = C.Rng.pick(C.Sources.Sketches);
  constexpr unsigned MaxSteps = 6;
  ArrayRef<Sketch::Step> Steps = Shape.Steps;
  if (!Steps.empty() && (Steps.size() > MaxSteps || C.Rng.percent(30)))
    Steps = Steps.drop_front(C.Rng.below(Steps.size()))
                .take_front(C.Rng.between(2, MaxSteps));
  return C.edit([&](const Workbench &Bench) {
    Builder B(Bench, C.F.front().front());
    Type *Any = randomVector(B.getContext(), Domain::Any, B.Target, B.Rng);
    Value *Result =
        Shape.Whole && (Steps.empty() || B.Rng.percent(60))
            ? writeTerm(B, *Shape.Whole,
                        B.Rng.percent(30) ? Any->getScalarType() : Any)
            : SketchWriter(B, Shape).grow(Steps);
    if (!isDataType(Result->getType()))
      return false;
    Bench.Editor.setResult(Result);
    dropDeadCode(C.F);
    return true;
  });
}

} // namespace lanefuzz
