#include "tests/Fixtures.h"

#include "ir/RunLine.h"
#include "targets/Machine.h"

using namespace llvm;

namespace lanefuzz {
namespace {

std::string flagsOf(const std::string &Text) {
  const absl::StatusOr<Input> In = Input::decode(Text);
  return In.ok() ? In->Config.str() : messageOf(In.status());
}

TEST(RunLine, KeepsOnlyTheOptionsOfLlc) {
  EXPECT_EQ(flagsOf("; RUN: not --crash llc-19 -mtriple aarch64 \\\n; RUN: "
                    "--mattr=sve -O0 %s -o - 2>&1 | FileCheck %s -x\n"),
            "-mtriple=aarch64 -mattr=+sve -O0");
  EXPECT_EQ(flagsOf("; RUN: llc -O1 < %s; touch gone\n"), "-O1");
}

TEST(RunLine, RefusesWhatReachesOutside) {
  for (const char *Option :
       {"-load=x.so", "-o out.s", "@options", "-info-output-file=x", "--help"})
    EXPECT_THAT(flagsOf(formatv("; RUN: llc {0} < %s\n", Option)),
                HasSubstr("refused"))
        << Option;
  EXPECT_THAT(flagsOf("; RUN: llc -no-such-thing\n"),
              HasSubstr("unknown llc option"));
}

TEST(Flags, TheCommandLineWinsAClash) {
  const Flags Own = Flags::fromString("-mtriple=aarch64 -mattr=+sve -O0");
  EXPECT_EQ(Own.overriddenBy(Flags::fromString("-O3 -mattr=+bf16")).str(),
            "-mtriple=aarch64 -mattr=+sve,+bf16 -O3");
  EXPECT_EQ(Own.overriddenBy(Flags::fromString("-mtriple=riscv64")).str(),
            "-mtriple=riscv64 -O0");
}

TEST(Machine, KnowsWhatFeaturesImply) {
  EXPECT_TRUE(Machine::of(Flags::fromString(Rvv)).has("zve64d"));
  EXPECT_FALSE(Machine::of(Flags::fromString(Neon)).hasScalableVectors());
  EXPECT_THAT(messageOf(checkMachine(Flags::fromString("-mcpu=toaster"))),
              HasSubstr("toaster"));
}

TEST(Input, AnIntrinsicWithAVectorForAScalarIsInvalid) {
  const char *const Rows[][3] = {
      {"<2 x i64>", "experimental.cttz.elts.v2i64.v2i1",
       "<2 x i1> %m, i1 true"},
      {"<2 x i64>", "vscale.v2i64", ""},
      {"<2 x i1>", "get.active.lane.mask.v2i1.v2i32",
       "<2 x i32> %n, <2 x i32> %n"},
      {"<2 x float>", "powi.v2f32.v2i32", "<2 x float> %x, <2 x i32> %n"},
      {"void", "memset.p0.v2i32", "ptr %p, i8 0, <2 x i32> %n, i1 false"}};
  for (const auto &[Result, Name, Operands] : Rows) {
    const absl::StatusOr<Program> P = Program::parse(inputOf(formatv(
        "define void @f(<2 x i1> %m, <2 x i32> %n, <2 x float> %x, ptr %p) "
        "{{\ncall {0} @llvm.{1}({2})\nret void }",
        Result, Name, Operands)));
    // A newer LLVM may refuse it first.
    EXPECT_FALSE(P.ok() && P->verify().ok()) << Name;
    if (P.ok())
      EXPECT_THAT(messageOf(P->verify()), HasSubstr("where a scalar belongs"));
  }
}

TEST(Input, TheStoredFormKeepsFlagsAndOrigin) {
  Program P = programOf("define void @f() {\n  ret void\n}\n", Sve);
  P.Origin = "a report";
  const Program Read =
      must(Program::parse(must(Input::decode(P.toInput().encode()))));
  EXPECT_EQ(Read.toText(), P.toText());
  EXPECT_EQ(Read.Origin, "a report");
}

} // namespace
} // namespace lanefuzz
