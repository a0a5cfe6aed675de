// The reference computes with the linked LLVM's APFloat, and must not share its
// bugs.

#include "execution/reference/Evaluator.h"
#include "support/Random.h"
#include "tests/Fixtures.h"

#include <cfenv>
#include <cmath>

using namespace llvm;

namespace lanefuzz {
namespace {

struct Mode {
  const char *Name;
  int OnHost;
};

/// The operands are volatile, so that the processor does the work, in the mode
/// that is set.
template <typename T>
T onHost(StringRef Operation, T First, T Second, T Third) {
  const volatile T A = First, B = Second, C = Third;
  volatile T Result = Operation == "fadd"   ? A + B
                      : Operation == "fsub" ? A - B
                      : Operation == "fmul" ? A * B
                      : Operation == "fdiv" ? A / B
                      : Operation == "frem" ? std::fmod(A, B)
                      : Operation == "fma"  ? std::fma(A, B, C)
                      : Operation == "sqrt" ? std::sqrt(A)
                                            : std::nearbyint(A);
  return Result;
}

/// Few set bits and close exponents, as ties and cancellations need.
template <typename T> T draw(Random &Rng) {
  using Limits = std::numeric_limits<T>;
  if (Rng.percent(10))
    return Rng.pick({T(0), -T(0), Limits::infinity(), Limits::max(),
                     -Limits::denorm_min(), Limits::min()});
  const uint64_t Digits =
      Rng.percent(50) ? Rng.bits()
                      : Rng.bits() & Rng.bits() & Rng.bits() & Rng.bits();
  const int Exponent = Rng.percent(15)
                           ? Limits::min_exponent / 2
                           : -static_cast<int>(Rng.below(Limits::digits + 4));
  return std::ldexp(
      static_cast<T>(static_cast<int64_t>(Digits) >> (63 - Limits::digits)),
      Exponent - Limits::digits / 2);
}

template <typename T>
void compareWithHost(StringRef Type, StringRef Operation,
                     const Mode &Rounding) {
  const unsigned Count = Operation == "fma"           ? 3
                         : Operation.starts_with("f") ? 2
                                                      : 1;
  std::string Operands;
  for (unsigned Each = 0; Each < Count; ++Each)
    Operands += formatv("{0} %{1}, ", Type, Each);
  const Program P = programOf(
      formatv("define {0} @f({0} %0, {0} %1, {0} %2) strictfp {{\n%r = call "
              "{0} @llvm.experimental.constrained.{1}.f{2}({3}"
              "metadata !\"round.{4}\", metadata !\"fpexcept.ignore\") "
              "strictfp\nret {0} %r\n}",
              Type, Operation, 8 * sizeof(T), Operands, Rounding.Name),
      Neon);
  const Evaluator Reference = must(Evaluator::of(P.module()));
  Random Rng(1);
  unsigned Compared = 0;
  for (unsigned Round = 0; Round < 1000; ++Round) {
    const T A = draw<T>(Rng), B = draw<T>(Rng),
            C = Rng.percent(30) && std::isfinite(A * B) ? -A * B : draw<T>(Rng);
    std::fesetround(Rounding.OnHost);
    const T Expected = onHost<T>(Operation, A, B, C);
    std::fesetround(FE_TONEAREST);
    std::vector<Lanes> Arguments;
    for (const T Each : {A, B, C})
      Arguments.push_back({Lane{APFloat(Each).bitcastToAPInt()}});
    Memory Heap(P.module().getDataLayout(), 0, nullptr);
    Environment World(/*VScale=*/1, Heap);
    World.Rounding = Reference.rounding();
    const Lane Result =
        Reference.run(*P.module().getFunction("f"), Arguments, World)
            .value_or(Lanes(1))
            .front();
    if (!Result.Known || std::isnan(Expected))
      continue;
    ++Compared;
    ASSERT_EQ(Result.Bits.getZExtValue(),
              APFloat(Expected).bitcastToAPInt().getZExtValue())
        << Operation.str() << ' ' << Rounding.Name << std::hexfloat << ' ' << A
        << ' ' << B << ' ' << C;
  }
  EXPECT_GT(Compared, 400U) << Operation.str() << ' ' << Rounding.Name;
}

TEST(FloatRows, AgreeWithTheProcessorInEveryRoundingMode) {
  for (const Mode Rounding : {Mode{"tonearest", FE_TONEAREST},
                              {"upward", FE_UPWARD},
                              {"downward", FE_DOWNWARD},
                              {"towardzero", FE_TOWARDZERO}})
    for (const char *Operation :
         {"fadd", "fsub", "fmul", "fdiv", "frem", "fma", "sqrt", "nearbyint"}) {
      compareWithHost<float>("float", Operation, Rounding);
      compareWithHost<double>("double", Operation, Rounding);
    }
}

} // namespace
} // namespace lanefuzz
