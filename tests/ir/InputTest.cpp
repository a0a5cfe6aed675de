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
