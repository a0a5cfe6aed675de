#include "fuzzers/ExecutedMutants.h"
#include "oracles/Miscompile.h"
#include "tests/Fixtures.h"

using namespace llvm;

namespace lanefuzz {
namespace {

const char *const FastDivision =
    R"(define <4 x float> @f(<4 x float> %a, <4 x float> %b) {
      %q = fdiv fast <4 x float> %a, %b
      %r = fdiv fast <4 x float> <float 1.5, float 1.5, float 1.5, float 1.5>, %q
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

TEST(ExecutedMutants, WhatIsUndefinedOnTheMachineIsDeclined) {
  const LinkedToolchain Tools;
  auto CauseOf = [&](const char *Body) {
    return judgeExecution(
               Tools, programOf(std::string("define void @f(ptr %p, i64 %n, "
                                            "<vscale x 2 x i1> %m) {\n") +
                                    Body + "\nstore i8 1, ptr %p\nret void }",
                                Rvv))
        .Declined;
  };
  EXPECT_EQ(CauseOf("call void @llvm.stackrestore.p0(ptr %p)"),
            "indirect or unusual call");
  EXPECT_EQ(CauseOf(R"(%s = call ptr @llvm.stacksave.p0()
                       call void @llvm.stackrestore.p0(ptr %s))"),
            "");
  EXPECT_EQ(
      CauseOf("call void @llvm.riscv.vsm.nxv2i1.i64(<vscale x 2 x i1> %m, "
              "ptr %p, i64 %n)"),
      "target intrinsic: riscv.vsm");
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
