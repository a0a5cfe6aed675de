#include "mutators/generate/Sketch.h"

#include "mutators/Constants.h"

using namespace llvm;

namespace lanefuzz {

namespace {
class SketchWriter {
public:
  SketchWriter(Builder &B, const Sketch &Shape) : B(B) {
    Leaf = randomVector(B.getContext(), Domain::Any, B.Target, B.Rng);
    if (!Shape.Widths.empty() && B.Rng.percent(75))
      Leaf = withIntegers(Leaf, B.Rng.pick(Shape.Widths));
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
        buildNamed(B, B.Rng.pick(Steps.front().Names), Ty));
    if (!Made || !isDataType(Made->getType()))
      return Inner;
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
  uint64_t amount() { return Bits - B.Rng.pick({0, 0, 1, 1, -1}); }
  uint64_t bound() {
    const uint64_t Power = uint64_t{1} << (Bits - B.Rng.below(2)) % 64;
    return B.Rng.pick({Power - 1, Power - 1, Power - 1, Power, -Power, Bits});
  }

  Builder &B;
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
  if (Steps.size() > MaxSteps || C.Rng.percent(30))
    Steps = Steps.drop_front(C.Rng.below(Steps.size()))
                .take_front(C.Rng.between(2, MaxSteps));
  return C.edit([&](const Workbench &Bench) {
    Builder B(Bench, C.F.front().front());
    Bench.Editor.setResult(SketchWriter(B, Shape).grow(Steps));
    dropDeadCode(C.F);
    return true;
  });
}

} // namespace lanefuzz
