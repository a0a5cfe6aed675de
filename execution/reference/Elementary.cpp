// Functions that are not exact. A lane is known only where every close
// approximation rounds to the same float; targets/guest/Elementary.c is one.

#include "execution/reference/Semantics.h"
#include "llvm/ADT/StringSwitch.h"

#include <cmath>

using namespace llvm;

namespace lanefuzz {

template <typename T> static T apply(StringRef Name, T X, T Y) {
  using Unary = T (*)(T);
  if (Name == "pow" || Name == "atan2")
    return Name == "pow" ? std::pow(X, Y) : std::atan2(X, Y);
  return StringSwitch<Unary>(Name)
      .Case("sin", std::sin)
      .Case("cos", std::cos)
      .Case("tan", std::tan)
      .Case("asin", std::asin)
      .Case("acos", std::acos)
      .Case("atan", std::atan)
      .Case("sinh", std::sinh)
      .Case("cosh", std::cosh)
      .Case("tanh", std::tanh)
      .Case("exp", std::exp)
      .Case("exp2", std::exp2)
      .Case("log", std::log)
      .Case("log2", std::log2)
      .Case("log10", std::log10)
      .Default([](T Power) { return std::pow(T(10), Power); })(X);
}

static APFloat converted(APFloat Value, const fltSemantics &Format) {
  bool Inexact = false;
  Value.convert(Format, RoundingMode::NearestTiesToEven, &Inexact);
  return Value;
}

static LaneResult elementary(const LaneStep &S) {
  if (S.In[0].getBitWidth() > 64 ||
      S.Whole.Rounding != RoundingMode::NearestTiesToEven)
    return std::nullopt;
  const fltSemantics &Format = S.real(0).getSemantics();
  const double X = converted(S.real(0), APFloat::IEEEdouble())
                       .convertToDouble(),
               Y = converted(S.real(S.In.size() - 1), APFloat::IEEEdouble())
                       .convertToDouble();
  auto Narrow = [&](double Value) {
    return converted(APFloat(Value), Format).bitcastToAPInt();
  };
  // LLVM folds constants in this way.
  const double Folded = apply(S.Whole.Name, X, Y);
  APInt Result = Narrow(Folded);
  if (std::isnan(Folded))
    return Result;

  // The guest computes in the next wider format, and a 16-bit float as a float.
  const bool IsDouble = &Format == &APFloat::IEEEdouble();
  const long double Close = apply<long double>(S.Whole.Name, X, Y),
                    Margin = IsDouble ? 0x1p-60L : 0x1p-48L;
  for (const long double Bound : {Close * (1 - Margin), Close * (1 + Margin)})
    if (Narrow(IsDouble ? static_cast<double>(Bound)
                        : static_cast<float>(Bound)) != Result)
      return std::nullopt;
  return Result;
}

ArrayRef<LaneSemantics> elementarySemantics() {
  // clang-format off
  static constexpr LaneSemantics Rows[] = {
      {"sin", elementary}, {"cos", elementary}, {"tan", elementary}, {"asin", elementary},
      {"acos", elementary}, {"atan", elementary}, {"atan2", elementary}, {"sinh", elementary},
      {"cosh", elementary}, {"tanh", elementary}, {"exp", elementary}, {"exp2", elementary},
      {"exp10", elementary}, {"log", elementary}, {"log2", elementary}, {"log10", elementary},
      {"pow", elementary},
      // The order of the multiplications is open, so only the trivial powers are known.
      {"powi", [](const LaneStep &S) -> LaneResult {
         if (S.In[1].isZero() && !S.real(0).isNaN())
           return APFloat(S.real(0).getSemantics(), 1).bitcastToAPInt();
         if (S.In[1] == 2 && S.Whole.Rounding == RoundingMode::NearestTiesToEven && S.In[0].getBitWidth() >= 32)
           return (S.real(0) * S.real(0)).bitcastToAPInt();
         return S.In[1].isOne() && S.In[1].getBitWidth() > 1 ? LaneResult(S.In[0]) : std::nullopt;
       }},
  };
  // clang-format on
  return Rows;
}

} // namespace lanefuzz
