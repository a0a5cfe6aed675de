#include "tests/Fixtures.h"

#include "execution/reference/Evaluator.h"

using namespace llvm;

namespace lanefuzz {
namespace {

/// The value of %r after \p Body, with vscale 2.
std::string valueOf(const std::string &Type, const std::string &Body) {
  const Program P = programOf(
      "define " + Type + " @f() {\n" + Body + "\nret " + Type + " %r\n}", Sve);
  const Function &F = *P.module().getFunction("f");
  Memory Heap(P.module().getDataLayout(), 0, nullptr);
  Environment World = {/*VScale=*/2, Heap};
  const MaybeLanes Result = must(Evaluator::of(P.module())).run(F, {}, World);
  return Result ? describe(*Result, F.getReturnType()) : "undefined";
}

TEST(Evaluator, ANumberThatWasRoundedToAWholeOneIsNotExactInEveryOrder) {
  const std::string Sum = "\n%r = fsub reassoc float %x, 1.0";
  EXPECT_EQ(valueOf("float", "%x = fmul float 3.0, 2.0" + Sum), "5");
  EXPECT_EQ(valueOf("float", "%x = fadd float 2.0, 0x3E10000000000000" + Sum),
            "?");
}

TEST(Evaluator, ANaNShowsItsSignWhereThatIsKept) {
  EXPECT_EQ(valueOf("half", "%r = fneg half 0xH7E00"), "-NaN");
  EXPECT_EQ(valueOf("half", "%r = fneg half 0xH7D00"), "-sNaN");
  EXPECT_EQ(valueOf("half", "%r = fadd half 0xHFE00, 1.0"), "NaN");
}

TEST(Evaluator, FollowsTheLanguageReference) {
  const std::array<const char *, 3> Rows[] = {
      {"<2 x i8>", "add nsw <2 x i8> <i8 127, i8 -1>, splat (i8 1)", "<?, 0>"},
      {"<3 x i8>", "lshr exact <3 x i8> <i8 4, i8 5, i8 4>, <i8 1, i8 1, i8 8>",
       "<2, ?, ?>"},
      {"i8", "sdiv i8 -128, -1", "undefined"},
      {"<2 x i8>", "urem <2 x i8> splat (i8 1), <i8 1, i8 poison>",
       "undefined"},
      {"i8", "call i8 @llvm.fshr.i8(i8 1, i8 0, i8 9)", "-128"},
      {"<2 x i8>",
       "call <2 x i8> @llvm.smul.fix.v2i8(<2 x i8> <i8 6, i8 3>, <2 x i8> "
       "splat (i8 -2), i32 1)",
       "<-6, -3>"},
      {"i8", "call i8 @llvm.smul.fix.i8(i8 3, i8 -1, i32 1)", "?"},
      {"i8", "call i8 @llvm.smul.fix.i8(i8 100, i8 100, i32 1)", "undefined"},
      {"<2 x i16>",
       "bitcast <4 x i8> <i8 1, i8 2, i8 undef, i8 0> to <2 x i16>",
       "<513, ?>"},
      {"i32", "bitcast float 0x7FF8000000000000 to i32", "2143289344"},
      {"<2 x i8>", "fptosi <2 x float> <float -1.5, float 128.0> to <2 x i8>",
       "<-1, ?>"},
      {"i8", "call i8 @llvm.fptoui.sat.i8.f32(float 300.0)", "-1"},
      {"float", "call float @llvm.minnum.f32(float 0.0, float -0.0)", "?"},
      {"float", "call float @llvm.minimum.f32(float 0.0, float -0.0)", "-0"},
      {"float",
       "call float @llvm.maxnum.f32(float 0x7FF8000000000000, float 2.0)", "2"},
      {"float",
       "call float @llvm.vector.reduce.fmax.v2f32(<2 x float> <float 1.0, "
       "float 3.0>)",
       "3"},
      {"float",
       "call float @llvm.fmuladd.f32(float 4097.0, float 4097.0, float "
       "-16785408.0)",
       "?"},
      {"float", "fadd reassoc float 1.0, 2.0", "3"},
      {"float", "fadd reassoc float 1.5, 2.0", "?"},
      {"<3 x i8>",
       "call <3 x i8> @llvm.vp.udiv.v3i8(<3 x i8> splat (i8 6), <3 x i8> <i8 "
       "0, i8 2, i8 0>, <3 x i1> <i1 0, i1 1, i1 1>, i32 2)",
       "<?, 3, ?>"},
      {"<vscale x 2 x i8>",
       "call <vscale x 2 x i8> @llvm.vector.insert.nxv2i8.nxv1i8(<vscale x 2 x "
       "i8> zeroinitializer, <vscale x 1 x i8> splat (i8 7), i64 1)",
       "<0, 0, 7, 7>"},
      {"<2 x i8>",
       "call <2 x i8> @llvm.vector.splice.v2i8(<2 x i8> <i8 1, i8 2>, <2 x i8> "
       "<i8 3, i8 4>, i32 -1)",
       "<2, 3>"},
      {"<2 x i1>",
       "call <2 x i1> @llvm.get.active.lane.mask.v2i1.i8(i8 254, i8 255)",
       "<1, 0>"},
      {"i8", "load i8, ptr null", "undefined"},
  };
  for (const auto &[Type, Instruction, Expected] : Rows)
    EXPECT_EQ(valueOf(Type, std::string("%r = ") + Instruction), Expected)
        << Instruction;
}

TEST(Evaluator, PoisonSpreadsThroughMemoryOnlyAmongPackedLanes) {
  const std::array<const char *, 3> Rows[] = {
      {"<4 x i12> <i12 1, i12 0, i12 3, i12 0>", "<6 x i8>",
       "<1, 0, 0, 3, 0, 0>"},
      {"<4 x i12> <i12 poison, i12 0, i12 3, i12 0>", "<6 x i8>",
       "<?, ?, ?, ?, ?, ?>"},
      {"<6 x i8> <i8 poison, i8 0, i8 0, i8 3, i8 0, i8 0>", "<4 x i12>",
       "<?, ?, ?, ?>"},
      {"<3 x i16> <i16 poison, i16 1, i16 2>", "<6 x i8>",
       "<?, ?, 1, 0, 2, 0>"},
  };
  for (const auto &[Stored, Loaded, Expected] : Rows)
    EXPECT_EQ(
        valueOf(Loaded, formatv("%slot = alloca i64, align 8\nstore {0}, ptr "
                                "%slot\n%r = load {1}, ptr %slot",
                                Stored, Loaded)),
        Expected)
        << Stored;
}

} // namespace
} // namespace lanefuzz
