// Lane-wise operations on floats.

#include "execution/reference/Semantics.h"

#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/FPEnv.h"

#include <cmath>

using namespace llvm;

namespace lanefuzz {

constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

static const fltSemantics &resultFormat(const LaneStep &S) {
  return S.Whole.type()->getScalarType()->getFltSemantics();
}

static APFloat converted(APFloat Value, const fltSemantics &Format,
                         RoundingMode Mode) {
  bool Inexact = false;
  Value.convert(Format, Mode, &Inexact);
  return Value;
}

template <APFloat::opStatus (APFloat::*Apply)(const APFloat &, RoundingMode)>
static LaneResult arithmetic(const LaneStep &S) {
  APFloat Value = S.real(0);
  (Value.*Apply)(S.real(1), S.Whole.Rounding);
  return Value.bitcastToAPInt();
}

static LaneResult remainder(const LaneStep &S) {
  APFloat Value = S.real(0);
  Value.mod(S.real(1));
  return Value.bitcastToAPInt();
}

/// A finite float as an integer, and the power of two that scales it.
static std::pair<APInt, int> split(const APFloat &Value, unsigned Width) {
  const int Exponent =
      ilogb(Value) -
      static_cast<int>(APFloat::semanticsPrecision(Value.getSemantics())) + 1;
  APSInt Digits(Width, /*isUnsigned=*/false);
  bool Exact = false;
  scalbn(Value, -Exponent, Nearest).convertToInteger(Digits, Nearest, &Exact);
  return {Digits, Exponent};
}

/// On integers, because LLVM 19's own rounds some sums wrongly.
static LaneResult fused(const LaneStep &S) {
  APFloat Value = S.real(0);
  if (!Value.isFiniteNonZero() || !S.real(1).isFiniteNonZero() ||
      !S.real(2).isFiniteNonZero()) {
    Value.fusedMultiplyAdd(S.real(1), S.real(2), S.Whole.Rounding);
    return Value.bitcastToAPInt();
  }
  const int Precision =
      static_cast<int>(APFloat::semanticsPrecision(Value.getSemantics()));
  const unsigned Width = 8 * Precision;
  const auto [A, B] = std::pair(split(Value, Width), split(S.real(1), Width));
  std::pair<APInt, int> High = {A.first * B.first, A.second + B.second},
                        Low = split(S.real(2), Width);
  if (High.second < Low.second)
    std::swap(High, Low);
  // A term that is this much smaller matters only by its sign.
  Low.second = std::max(Low.second, High.second - 4 * Precision);
  const APInt Sum = High.first.shl(High.second - Low.second) + Low.first;
  if (Sum.isZero())
    return APFloat::getZero(Value.getSemantics(),
                            S.Whole.Rounding == RoundingMode::TowardNegative)
        .bitcastToAPInt();
  cantFail(Value.convertFromString((Sum.isNegative() ? "-0x" : "0x") +
                                       toString(Sum.abs(), 16, false) + "p" +
                                       std::to_string(Low.second),
                                   S.Whole.Rounding));
  return Value.bitcastToAPInt();
}

static LaneResult fusedOrNot(const LaneStep &S) {
  APFloat Unfused = S.real(0);
  Unfused.multiply(S.real(1), S.Whole.Rounding);
  Unfused.add(S.real(2), S.Whole.Rounding);
  return fused(S) == Unfused.bitcastToAPInt()
             ? LaneResult(Unfused.bitcastToAPInt())
             : std::nullopt;
}

/// Rounding a root twice is harmless when the first has twice the digits, or
/// when both go the same way.
static LaneResult squareRoot(const LaneStep &S) {
  if (S.resultWidth() > 64)
    return std::nullopt;
  const RoundingMode Mode = S.Whole.Rounding;
  APFloat Root(std::sqrt(
      converted(S.real(0), APFloat::IEEEdouble(), Nearest).convertToDouble()));
  const APFloat Wide = converted(Root, APFloat::IEEEquad(), Nearest),
                Square = converted(S.real(0), APFloat::IEEEquad(), Nearest);
  if (const bool GoesUp = Mode == RoundingMode::TowardPositive;
      Mode != Nearest && (GoesUp ? Wide * Wide < Square : Wide * Wide > Square))
    Root.next(!GoesUp);
  return converted(Root, resultFormat(S), Mode).bitcastToAPInt();
}

/// minnum, minimum and minimumnum, and their twins.
static LaneResult extreme(const LaneStep &S) {
  const StringRef Name = S.Whole.Name;
  const APFloat A = S.real(0), B = S.real(1);
  // Of two NaNs, a signaling one may come back as it is.
  if (A.isNaN() && B.isNaN() && (A.isSignaling() || B.isSignaling()))
    return std::nullopt;
  if (A.isNaN() || B.isNaN())
    return S.In[A.isNaN() == Name.ends_with("num")];
  // Only the forms with "imum" order the two zeros.
  if (A.isZero() && B.isZero() && S.In[0] != S.In[1] && !Name.contains("imum"))
    return std::nullopt;
  return (Name.starts_with("min") ? minimum(A, B) : maximum(A, B))
      .bitcastToAPInt();
}

template <RoundingMode Mode> static RoundingMode resolved(const LaneStep &S) {
  return Mode == RoundingMode::Dynamic ? S.Whole.Rounding : Mode;
}

template <RoundingMode Mode> static LaneResult rounded(const LaneStep &S) {
  APFloat Value = S.real(0);
  Value.roundToIntegral(resolved<Mode>(S));
  return Value.bitcastToAPInt();
}

template <RoundingMode Mode> static LaneResult toInteger(const LaneStep &S) {
  APSInt Value(S.resultWidth(), S.Whole.Name.starts_with("fptoui"));
  bool Exact = false;
  // APFloat saturates what is out of range, and makes NaN 0.
  const bool Fits = S.real(0).convertToInteger(Value, resolved<Mode>(S),
                                               &Exact) != APFloat::opInvalidOp;
  return Fits || S.Whole.Name.ends_with(".sat") ? LaneResult(Value)
                                                : std::nullopt;
}

static LaneResult fromInteger(const LaneStep &S) {
  if (isa<PossiblyNonNegInst>(S.instruction()) && S.instruction().hasNonNeg() &&
      S.In[0].isNegative())
    return std::nullopt;
  APFloat Value(resultFormat(S));
  Value.convertFromAPInt(S.In[0], S.Whole.Name == "sitofp", S.Whole.Rounding);
  return Value.bitcastToAPInt();
}

static LaneResult reformat(const LaneStep &S) {
  return converted(S.real(0), resultFormat(S), S.Whole.Rounding)
      .bitcastToAPInt();
}

static LaneResult narrowAsTold(const LaneStep &S) {
  const auto *Mode = cast<MDString>(
      cast<MetadataAsValue>(S.instruction().getOperand(1))->getMetadata());
  return converted(S.real(0), resultFormat(S),
                   *convertStrToRoundingMode(Mode->getString()))
      .bitcastToAPInt();
}

/// An integer with In[1] bits after its point.
static LaneResult fromFixedPoint(const LaneStep &S) {
  if (S.In[0].getBitWidth() > 64 || S.In[1].ugt(64))
    return std::nullopt;
  APFloat Exact(APFloat::IEEEquad());
  Exact.convertFromAPInt(S.In[0], S.Whole.Name.front() == 's', Nearest);
  return converted(
             scalbn(Exact, -static_cast<int>(S.In[1].getZExtValue()), Nearest),
             resultFormat(S), S.Whole.Rounding)
      .bitcastToAPInt();
}

static LaneResult withSign(const LaneStep &S) {
  return APFloat::copySign(S.real(0), S.real(1)).bitcastToAPInt();
}

static LaneResult scaled(const LaneStep &S) {
  const int64_t Exponent = S.In[1].sext(256).truncSSat(20).getSExtValue();
  return scalbn(S.real(0), static_cast<int>(Exponent), S.Whole.Rounding)
      .bitcastToAPInt();
}

ArrayRef<LaneSemantics> floatSemantics() {
  using L = const LaneStep &;
  using R = LaneResult;
  using enum RoundingMode;
  // clang-format off
  static constexpr LaneSemantics Rows[] = {
      {"fadd", arithmetic<&APFloat::add>},
      {"fsub", arithmetic<&APFloat::subtract>},
      {"fmul", arithmetic<&APFloat::multiply>},
      {"fdiv", arithmetic<&APFloat::divide>},
      {"frem", remainder},
      {"fma", fused},
      {"fmuladd", fusedOrNot},
      {"sqrt", squareRoot},
      {"ldexp", scaled},
      {"fneg", [](L S) -> R { return neg(S.real(0)).bitcastToAPInt(); }},
      {"fabs", [](L S) -> R { return abs(S.real(0)).bitcastToAPInt(); }},
      {"copysign", withSign},
      {"canonicalize", reformat},
      {"arithmetic.fence", reformat},
      {"minnum", extreme}, {"minimum", extreme}, {"minimumnum", extreme},
      {"maxnum", extreme}, {"maximum", extreme}, {"maximumnum", extreme},
      {"floor", rounded<TowardNegative>},
      {"ceil", rounded<TowardPositive>},
      {"trunc", rounded<TowardZero>}, {"roundtozero", rounded<TowardZero>},
      {"round", rounded<NearestTiesToAway>},
      {"roundeven", rounded<Nearest>}, {"rint", rounded<Dynamic>}, {"nearbyint", rounded<Dynamic>},
      {"lrint", toInteger<Dynamic>}, {"llrint", toInteger<Dynamic>},
      {"lround", toInteger<NearestTiesToAway>}, {"llround", toInteger<NearestTiesToAway>},
      {"fptosi", toInteger<TowardZero>}, {"fptosi.sat", toInteger<TowardZero>},
      {"fptoui", toInteger<TowardZero>}, {"fptoui.sat", toInteger<TowardZero>},
      {"sitofp", fromInteger}, {"uitofp", fromInteger},
      {"sitofp.fix", fromFixedPoint}, {"uitofp.fix", fromFixedPoint},
      {"fptrunc.round", narrowAsTold},
      {"fpext", reformat}, {"fptrunc", reformat},
      {"fcmp", [](L S) -> R { return APInt(1, FCmpInst::compare(S.real(0), S.real(1), compat::predicateOf(S.instruction()))); }},
      {"is.fpclass", [](L S) -> R { return APInt(1, (S.real(0).classify() & S.In[1].getZExtValue()) != 0); }},
  };
  // clang-format on
  return Rows;
}

} // namespace lanefuzz
