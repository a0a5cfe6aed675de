// Operations on raw bits and bytes, and on floats that have no type of their
// own.

#include "execution/reference/Semantics.h"
#include "ir/SmallFloats.h"
#include "llvm/IR/FPEnv.h"

using namespace llvm;

namespace lanefuzz {

static MaybeLanes extractBits(const Step &S) {
  const Lane &Source = S.In[0][0];
  const unsigned Width = S.Heap.bitsFor(S.type());
  if (!Source.Known || S.number(1) > Source.Bits.getBitWidth() - Width)
    return S.unknown();
  // A pointer that has been through bytes leads nowhere that is known.
  return Lanes{
      {Source.Bits.extractBits(Width, S.number(1)).zext(widthOf(S.type()))}};
}

static MaybeLanes insertBits(const Step &S) {
  Lane Result = S.In[0][0];
  const Lane &Part = S.In[1][0];
  const unsigned Width = S.Heap.bitsFor(S.type(1));
  if (!Part.Known || Part.IsOpenNaN ||
      S.number(2) > Result.Bits.getBitWidth() - Width)
    return S.unknown();
  Result.Bits.insertBits(Part.Bits.trunc(Width), S.number(2));
  return Lanes{{Result.Bits, Result.Known}};
}

/// All of it must be safe to read, and only the first or the last so many bytes
/// have a value.
static MaybeLanes loadSpeculatively(const Step &S) {
  const uint64_t Bytes = S.Heap.bitsFor(S.type()) / 8, Size = Bytes * S.count(),
                 Valid = S.number(2);
  MaybeLanes Result =
      S.type(2)->isIntegerTy() && Valid <= Size && Bytes
          ? S.Heap.load(S.In[0][0], S.type(), S.count(),
                        cast<CallBase>(S.I).getParamAlign(0).value_or(
                            S.layout().getABITypeAlign(S.type())))
          : std::nullopt;
  for (size_t Index = 0; Result && Index < Result->size(); ++Index)
    (*Result)[Index].Known &=
        (S.number(1) ? Result->size() - Index : Index + 1) * Bytes <= Valid;
  return Result;
}

static StringRef textOf(const Step &S, unsigned Operand) {
  return cast<MDString>(
             cast<MetadataAsValue>(S.I.getOperand(Operand))->getMetadata())
      ->getString();
}

/// What a NaN or an infinity becomes, and a number that is too large without
/// saturation, is left open: the formats differ in which of those they have.
static MaybeLanes convertSmallFloat(const Step &S) {
  const bool Narrows = S.Name.contains(".to.");
  const SmallFloat *Small = find_if(SmallFloats, [&](const SmallFloat &Each) {
    return Each.Name == textOf(S, 1);
  });
  Lanes Result = S.unknown();
  if (Small == std::end(SmallFloats) ||
      APFloat::getSizeInBits(Small->Format()) !=
          widthOf(Narrows ? S.type() : S.type(0)))
    return Result;
  const fltSemantics &To =
      Narrows ? Small->Format() : S.type()->getScalarType()->getFltSemantics();
  for (const auto &[From, Made] : zip(S.In[0], Result)) {
    APFloat Value = Narrows ? floatOf(From.Bits, S.type(0))
                            : APFloat(Small->Format(), From.Bits);
    if (!From.Known || (Narrows && !Value.isFinite()))
      continue;
    APFloat Largest = APFloat::getLargest(To, Value.isNegative());
    bool Inexact = false;
    APFloat Bound = Largest;
    Bound.convert(APFloat::IEEEquad(), RoundingMode::TowardZero, &Inexact);
    Value.convert(APFloat::IEEEquad(), RoundingMode::TowardZero, &Inexact);
    if (Narrows && abs(Value) > abs(Bound)) {
      Made = {Largest.bitcastToAPInt(), S.number(3) == 1};
      continue;
    }
    Value.convert(To,
                  Narrows ? convertStrToRoundingMode(textOf(S, 2))
                                .value_or(RoundingMode::NearestTiesToEven)
                          : RoundingMode::NearestTiesToEven,
                  &Inexact);
    Made = {.Bits = Value.bitcastToAPInt(),
            .Known = true,
            .IsOpenNaN = Value.isNaN()};
  }
  return Result;
}

ArrayRef<Semantics> encodingSemantics() {
  static constexpr Semantics Rows[] = {
      {"bitextract", extractBits},
      {"bitinsert", insertBits},
      {"speculative.load", loadSpeculatively},
      // The target may give either answer.
      {"can.load.speculatively",
       [](const Step &S) -> MaybeLanes { return S.unknown(); }},
      {"convert.to.arbitrary.fp", convertSmallFloat},
      {"convert.from.arbitrary.fp", convertSmallFloat}};
  return Rows;
}

} // namespace lanefuzz
