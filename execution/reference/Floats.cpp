// Lane-wise operations on floats, in the default environment.

#include "execution/reference/Semantics.h"

#include "llvm/ADT/APSInt.h"

#include <cmath>

using namespace llvm;

namespace lanefuzz {

constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

static const fltSemantics &resultFormat(const LaneStep &S) {
  return S.Whole.type()->getScalarType()->getFltSemantics();
}

static APFloat converted(APFloat Value, const fltSemantics &Format) {
  bool Inexact = false;
  Value.convert(Format, Nearest, &Inexact);
  return Value;
}

template <APFloat::opStatus (APFloat::*Apply)(const APFloat &, RoundingMode)>
static LaneResult arithmetic(const LaneStep &S) {
  APFloat Value = S.real(0);
  (Value.*Apply)(S.real(1), Nearest);
  return Value.bitcastToAPInt();
}

static LaneResult remainder(const LaneStep &S) {
  APFloat Value = S.real(0);
  Value.mod(S.real(1));
  return Value.bitcastToAPInt();
}

static LaneResult fused(const LaneStep &S) {
  APFloat Value = S.real(0);
  Value.fusedMultiplyAdd(S.real(1), S.real(2), Nearest);
  return Value.bitcastToAPInt();
}

static LaneResult fusedOrNot(const LaneStep &S) {
  const APInt Unfused = (S.real(0) * S.real(1) + S.real(2)).bitcastToAPInt();
  return fused(S) == Unfused ? LaneResult(Unfused) : std::nullopt;
}

/// Rounding a root twice is harmless when the first has twice the digits.
static LaneResult squareRoot(const LaneStep &S) {
  if (S.resultWidth() > 64)
    return std::nullopt;
  const double Root =
      std::sqrt(converted(S.real(0), APFloat::IEEEdouble()).convertToDouble());
  return converted(APFloat(Root), resultFormat(S)).bitcastToAPInt();
}

/// minnum, minimum and minimumnum, and their twins.
static LaneResult extreme(const LaneStep &S) {
  const StringRef Name = S.Whole.Name;
  const APFloat A = S.real(0), B = S.real(1);
  if (A.isNaN() || B.isNaN())
    return S.In[A.isNaN() == Name.ends_with("num")];
  // Only the forms with "imum" order the two zeros.
  if (A.isZero() && B.isZero() && S.In[0] != S.In[1] && !Name.contains("imum"))
    return std::nullopt;
  return (Name.starts_with("min") ? minimum(A, B) : maximum(A, B))
      .bitcastToAPInt();
}

template <RoundingMode Mode> static LaneResult rounded(const LaneStep &S) {
  APFloat Value = S.real(0);
  Value.roundToIntegral(Mode);
  return Value.bitcastToAPInt();
}

template <RoundingMode Mode> static LaneResult toInteger(const LaneStep &S) {
  APSInt Value(S.resultWidth(), S.Whole.Name.starts_with("fptoui"));
  bool Exact = false;
  // APFloat saturates what is out of range, and makes NaN 0.
  const bool Fits =
      S.real(0).convertToInteger(Value, Mode, &Exact) != APFloat::opInvalidOp;
  return Fits || S.Whole.Name.ends_with(".sat") ? LaneResult(Value)
                                                : std::nullopt;
}

static LaneResult fromInteger(const LaneStep &S) {
  if (S.instruction().hasPoisonGeneratingFlags() && S.In[0].isNegative())
    return std::nullopt;
  APFloat Value(resultFormat(S));
  Value.convertFromAPInt(S.In[0], S.Whole.Name == "sitofp", Nearest);
  return Value.bitcastToAPInt();
}

static LaneResult reformat(const LaneStep &S) {
  return converted(S.real(0), resultFormat(S)).bitcastToAPInt();
}

/// The sign of a NaN is not known.
static LaneResult withSign(const LaneStep &S) {
  if (S.real(1).isNaN())
    return std::nullopt;
  return APFloat::copySign(S.real(0), S.real(1)).bitcastToAPInt();
}

static LaneResult scaled(const LaneStep &S) {
  const int64_t Exponent = S.In[1].sext(256).truncSSat(20).getSExtValue();
  return scalbn(S.real(0), static_cast<int>(Exponent), Nearest)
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
      {"roundeven", rounded<Nearest>}, {"rint", rounded<Nearest>}, {"nearbyint", rounded<Nearest>},
      {"lrint", toInteger<Nearest>}, {"llrint", toInteger<Nearest>},
      {"lround", toInteger<NearestTiesToAway>}, {"llround", toInteger<NearestTiesToAway>},
      {"fptosi", toInteger<TowardZero>}, {"fptosi.sat", toInteger<TowardZero>},
      {"fptoui", toInteger<TowardZero>}, {"fptoui.sat", toInteger<TowardZero>},
      {"sitofp", fromInteger}, {"uitofp", fromInteger},
      {"fpext", reformat}, {"fptrunc", reformat},
      {"fcmp", [](L S) -> R { return APInt(1, FCmpInst::compare(S.real(0), S.real(1), compat::predicateOf(S.instruction()))); }},
      {"is.fpclass", [](L S) -> R { return APInt(1, (S.real(0).classify() & S.In[1].getZExtValue()) != 0); }},
  };
  // clang-format on
  return Rows;
}

} // namespace lanefuzz
