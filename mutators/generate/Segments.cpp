// Loads and stores of interleaved fields, where a backend has intrinsics whose
// signatures are too regular to be worth guessing.

#include "compat/Ir.h"
#include "mutators/generate/Operations.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

using Step = SegmentAccesses::Step;

/// What becomes of the tail, and of the lanes that are masked off.
constexpr unsigned Policies = 4;

static Intrinsic::ID named(const Builder &B, const Twine &Name) {
  return compat::findIntrinsic(
      (B.Target.family().Intrinsics.Prefix + Name).str());
}

/// What is stored, or what a load leaves in the lanes that it skips.
static SmallVector<Value *> fieldsOf(Builder &B, VectorType *Ty, unsigned Count,
                                     Type *Tuple, bool AreUndefined) {
  SmallVector<Value *> Fields(Count, PoisonValue::get(Ty));
  const unsigned Defined = AreUndefined ? 0 : std::min(Count, 3U);
  for (const unsigned Index : seq(Defined))
    Fields[Index] = B.operand(Ty);
  if (!Tuple)
    return Fields;
  Value *Whole = PoisonValue::get(Tuple);
  for (const unsigned Index : seq(Defined))
    Whole = B.intrinsic(Tuple, named(B, B.Target.backend().Segments.Insert),
                        {Whole, Fields[Index], B.getInt32(Index)});
  return {Whole};
}

Value *segmentAccess(Builder &B, VectorType *Ty) {
  const SegmentAccesses &Rules = B.Target.backend().Segments;
  const TargetFamily &Family = B.Target.family();
  const unsigned Granule = B.Target.backend().Scalable.GranuleBits,
                 Count = B.Rng.pick({2U, 2U, 3U, 4U, B.Rng.between(5, 8)}),
                 Bits = lanesOf(Ty) * bitsOf(Ty);
  if (Rules.Forms.empty() || !Ty->isScalableTy() || Ty->isPtrOrPtrVectorTy() ||
      bitsOf(Ty) < 8 || !fitsRegister(Ty, Family) ||
      Count * std::max(Bits, Granule) > 8 * Granule)
    return nullptr;
  const Intrinsic::ID Extract = named(B, Rules.Extract);
  Type *Tuple =
      Extract
          ? TargetExtType::get(B.getContext(), Rules.Tuple,
                               ScalableVectorType::get(B.getInt8Ty(), Bits / 8),
                               Count)
          : nullptr;
  Type *Word = B.getIntNTy(B.Target.pointerBits());
  const auto [Name, Loads, How] = B.Rng.pick(Rules.Forms);
  const bool IsMasked = B.Rng.percent(35);

  SmallVector<Value *> Arguments =
      fieldsOf(B, Ty, Count, Tuple, Loads && B.Rng.percent(70));
  SmallVector<Type *> Results(Arguments.size(), Arguments.front()->getType());
  Arguments.push_back(B.pointer());
  if (How == Step::Stride)
    Arguments.push_back(B.operand(Word));
  if (How == Step::Index) {
    VectorType *Offsets =
        withIntegers(Ty, B.Rng.pick({8U, 16U, 32U, bitsOf(Word)}));
    if (!fitsRegister(Offsets, Family))
      return nullptr;
    Arguments.push_back(B.variable(Offsets));
  }
  if (IsMasked)
    Arguments.push_back(B.mask(Ty));
  Arguments.push_back(B.operand(Word));
  if (IsMasked && Loads)
    Arguments.push_back(B.number(Word, B.Rng.below(Policies)));
  if (Tuple)
    Arguments.push_back(B.number(Word, Log2_32(bitsOf(Ty))));

  const Intrinsic::ID ID =
      named(B, formatv(Name, Count).str() + (IsMasked ? ".mask" : ""));
  if (!Loads)
    return B.intrinsic(B.getVoidTy(), ID, Arguments);
  if (How == Step::UntilFault)
    Results.push_back(Word);
  if (!Tuple)
    return B.intrinsic(StructType::get(B.getContext(), Results), ID, Arguments);
  Value *Whole = B.intrinsic(
      Results.size() > 1 ? StructType::get(B.getContext(), Results) : Tuple, ID,
      Arguments);
  if (Results.size() > 1) {
    B.CreateExtractValue(Whole, 1);
    Whole = B.CreateExtractValue(Whole, 0);
  }
  return B.intrinsic(Ty, Extract, {Whole, B.getInt32(B.Rng.below(Count))});
}

} // namespace lanefuzz
