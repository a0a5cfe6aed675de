// Operations on raw bits and bytes, and on floats that have no type of their
// own. A row writes nothing on an LLVM that lacks its operation.

#include "compat/Ir.h"
#include "ir/SmallFloats.h"
#include "mutators/Constants.h"
#include "mutators/generate/Operations.h"

using namespace llvm;

namespace lanefuzz {

/// An operation on a field of a value of a byte type, which \p Ty is cast to
/// and from.
static Value *onBitField(Builder &B, VectorType *Ty, bool Inserts) {
  const unsigned Size = Ty->isScalableTy() || Ty->isPtrOrPtrVectorTy()
                            ? 0
                            : lanesOf(Ty) * bitsOf(Ty);
  Type *Whole =
      isPowerOf2_32(Size) && Size >= 8 && Size <= 256
          ? Ty
          : static_cast<Type *>(B.getIntNTy(B.Rng.pick({16, 32, 64, 128})));
  const unsigned Bits = Whole->getPrimitiveSizeInBits();
  Type *Bytes = compat::byteType(B.getContext(), Bits),
       *Part = B.Rng.percent(25) ? B.getIntNTy(B.Rng.between(1, Bits))
               : B.Rng.percent(50)
                   ? Ty->getElementType()
                   : randomElement(B.getContext(), Domain::Any, B.Rng);
  if (!Bytes || bitsOf(Part) > Bits)
    return nullptr;
  const unsigned Room = Bits - bitsOf(Part);
  Value *Offset = B.Rng.percent(25)
                      ? B.variable(B.getInt32Ty())
                      : B.getInt32(B.Rng.percent(50)
                                       ? B.Rng.below(Room + 1)
                                       : alignDown(B.Rng.below(Room + 1),
                                                   bitsOf(Part))),
        *Source = B.Rng.percent(25) ? B.CreateLoad(Bytes, B.pointer())
                                    : B.CreateBitCast(B.variable(Whole), Bytes);
  return Inserts ? B.CreateBitCast(compat::createBitInsert(
                                       B, Source, B.operand(Part), Offset),
                                   Whole)
                 : compat::createBitExtract(B, Part, Source, Offset);
}

/// Moves lanes, or a whole vector, while they are bytes.
static Value *moveBytes(Builder &B, VectorType *Ty) {
  Type *Element = hasMachineWidth(Ty)
                      ? compat::byteType(B.getContext(), bitsOf(Ty))
                      : nullptr;
  if (!Element)
    return nullptr;
  VectorType *Bytes = withElement(Ty, Element);
  auto Source = [&] {
    return B.Rng.percent(50)
               ? B.CreateAlignedLoad(Bytes, B.pointer(), B.alignmentFor(Ty))
               : B.CreateBitCast(B.variable(Ty), Bytes);
  };
  Value *First = Source(), *Second = Source();
  return B.CreateBitCast(
      Ty->isScalableTy() || B.Rng.percent(40)
          ? B.CreateSelect(B.mask(Ty), First, Second)
          : B.CreateShuffleVector(
                First, Second, patternedMask(lanesOf(Ty), lanesOf(Ty), B.Rng)),
      Ty);
}

/// Null if this LLVM lacks the intrinsic.
static Value *call(Builder &B, StringRef Name, ArrayRef<Type *> Overloads,
                   ArrayRef<Value *> Arguments) {
  const Intrinsic::ID ID = compat::findIntrinsic(Name);
  return ID ? B.CreateCall(compat::declareIntrinsic(B.module(), ID, Overloads),
                           Arguments)
            : nullptr;
}

static Value *loadSpeculatively(Builder &B, VectorType *Ty) {
  const unsigned Size = lanesOf(Ty) * bitsOf(Ty) / 8;
  if (!hasMachineWidth(Ty) || !isPowerOf2_32(Size))
    return nullptr;
  if (B.Rng.percent(15))
    return call(B, "llvm.can.load.speculatively", B.getPtrTy(),
                {B.pointer(), B.getInt64(Size)});
  return call(B, "llvm.speculative.load", {Ty, B.getPtrTy()},
              {B.pointer(), B.getInt1(B.Rng.percent(30)),
               B.Rng.percent(30) ? B.variable(B.getInt64Ty())
                                 : B.getInt64(B.Rng.between(1, Size))});
}

static Value *convertSmallFloat(Builder &B, VectorType *Ty) {
  const SmallFloat &Small = SmallFloats[B.Rng.below(std::size(SmallFloats))];
  Type *Bits = withIntegers(Ty, APFloat::getSizeInBits(Small.Format()));
  auto Text = [&](StringRef Word) {
    return MetadataAsValue::get(B.getContext(),
                                MDString::get(B.getContext(), Word));
  };
  if (B.Rng.percent(50))
    return call(B, "llvm.convert.from.arbitrary.fp", {Ty, Bits},
                {B.variable(Bits), Text(Small.Name)});
  return call(B, "llvm.convert.to.arbitrary.fp", {Bits, Ty},
              {B.variable(Ty), Text(Small.Name),
               Text(B.Rng.pick({"round.tonearest", "round.tonearest",
                                "round.towardzero", "round.upward",
                                "round.downward", "round.tonearestaway"})),
               B.getInt1(B.Rng.percent(50))});
}

ArrayRef<Operation> encodingOperations() {
  static constexpr Operation Rows[] = {
      {"bitinsert", 1, Domain::Any,
       [](Builder &B, VectorType *Ty) {
         return onBitField(B, Ty, /*Inserts=*/true);
       }},
      {"bitextract", 1, Domain::Any,
       [](Builder &B, VectorType *Ty) {
         return onBitField(B, Ty, /*Inserts=*/false);
       }},
      {"byte-lanes", 1, Domain::Any, moveBytes},
      {"speculative-load", 1, Domain::Any, loadSpeculatively},
      {"small-float", 2, Domain::Float, convertSmallFloat}};
  return Rows;
}

} // namespace lanefuzz
