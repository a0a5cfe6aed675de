#include "fuzzers/ExecutedMutants.h"
#include "oracles/Miscompile.h"
#include "tests/Fixtures.h"

using namespace llvm;

namespace lanefuzz {
namespace {

const char *const FastDivision =
    R"(define <4 x float> @f(<4 x float> %a, <4 x float> %b) {
      %r = fdiv fast <4 x float> %a, %b
      ret <4 x float> %r })";

TEST(ExecutedMutants, ExactMathGivesAVagueProgramAResult) {
  const LinkedToolchain Tools;
  const Program Vague = programOf(FastDivision, Neon);
  EXPECT_EQ(judgeExecution(Tools, Vague).Declined, NothingSpecified);
  const std::optional<Program> Exact = withExactMath(Vague);
  ASSERT_TRUE(Exact);
  const Diagnosis Found = judgeExecution(Tools, *Exact);
  EXPECT_EQ(Found.Title + Found.Declined, "");
  EXPECT_FALSE(withExactMath(*Exact));
}

TEST(ExecutedMutants, GuessesAndOtherPlatformsAreOnlyCompiled) {
  for (const auto &[Kind, Row] : enumerate(mutationKinds())) {
    const auto Number = static_cast<unsigned>(Kind);
    EXPECT_EQ(isWorthExecuting({programOf(FastDivision, Neon), Number}),
              StringRef(Row.Name) != "guess-intrinsic");
    EXPECT_FALSE(isWorthExecuting(
        {programOf(FastDivision, "-mtriple=arm64-apple-macosx"), Number}));
  }
}

} // namespace
} // namespace lanefuzz
