#include "triage/reach/Reach.h"
#include "report/ShortList.h"
#include "tests/Fakes.h"
#include "triage/Title.h"

using namespace llvm;

namespace lanefuzz {
namespace {

/// For \p P, if LLVM fails on every input that holds \p Cause.
Finding studied(const Program &P, const char *Cause) {
  FakeCompiler Broken;
  Broken.failOn(Cause, fatalError("not implemented"));
  Executor Emulators("false");
  const Toolchain Tools = {Broken, Broken, Emulators};
  const Failure Small = {P.clone(), compileOnce(Tools, P.toInput())};
  EXPECT_TRUE(Small.Found.isFinding());
  Finding Record = {.Title = titleOf(Small)};
  findReach(Record, Small, &P, Tools, nullptr);
  return Record;
}

Program division(const char *Attributes, const std::string &Options = Neon) {
  return programOf(formatv(R"(define <4 x i32> @f(<4 x i32> %a) {0} {{
    %r = udiv <4 x i32> %a, %a
    ret <4 x i32> %r })",
                           Attributes),
                   Options);
}

ReachKind reachOf(const char *Attributes, const char *Cause) {
  return studied(division(Attributes), Cause).Reach.Kind;
}

std::string gapLineOf(const Program &P, const char *Cause) {
  const Finding Record = studied(P, Cause);
  return ShortList::describeGap({.Record = Record, .Members = {Record}});
}

TEST(Reach, AGapIsAnOperationThatAMachineLacksOnNearlyEveryType) {
  EXPECT_EQ(reachOf("", "udiv"), ReachKind::Gap);
  EXPECT_EQ(reachOf("speculative_load_hardening", "udiv"), ReachKind::Gap);
  EXPECT_EQ(reachOf(R"("target-features"="+sve")", "+sve"), ReachKind::Gap);
  EXPECT_NE(reachOf("", "udiv <4 x i32>"), ReachKind::Gap);
}

TEST(Reach, WhatNeedsAnotherAttributeIsNoGap) {
  for (const char *Attribute :
       {"speculative_load_hardening", "minsize", R"("frame-pointer"="all")"})
    EXPECT_NE(reachOf(Attribute, Attribute), ReachKind::Gap) << Attribute;
}

TEST(Reach, ACallOrAnAggregateIsNoGap) {
  const Program Call = programOf(R"(declare void @g(<4 x i32>)
    define void @f(<4 x i32> %a) {
      call void @g(<4 x i32> %a)
      ret void })");
  EXPECT_NE(studied(Call, "call").Reach.Kind, ReachKind::Gap);
  const Program Pair = programOf(R"(define <4 x i32> @f({i8, <4 x i32>} %a) {
    %r = extractvalue {i8, <4 x i32>} %a, 1
    ret <4 x i32> %r })");
  EXPECT_NE(studied(Pair, "extractvalue").Reach.Kind, ReachKind::Gap);
}

TEST(Reach, AGapIsSeenWhateverElementsItWasFoundOn) {
  for (const char *Element : {"float", "i32", "ptr"})
    EXPECT_EQ(
        gapLineOf(
            programOf(formatv(
                R"(define <8 x {0}> @f(<8 x {0}> %a, <8 x i1> %m, i32 %n) {{
      %r = call <8 x {0}> @llvm.experimental.vp.splice(<8 x {0}> %a, <8 x {0}> %a, i32 3, <8 x i1> %m, i32 %n, i32 %n)
      ret <8 x {0}> %r })",
                Element)),
            "splice"),
        "vp.splice on fixed vectors")
        << Element;
}

TEST(Reach, AConversionOfHalfIsAGapIfThatOfFloatIsOne) {
  const Program Narrowing = programOf(R"(define <8 x half> @f(<8 x float> %a) {
    %r = call <8 x half> @llvm.fptrunc.round(<8 x float> %a, metadata !"round.upward")
    ret <8 x half> %r })");
  EXPECT_EQ(studied(Narrowing, "fptrunc").Reach.Kind, ReachKind::Gap);
  EXPECT_NE(studied(Narrowing, "half").Reach.Kind, ReachKind::Gap);
}

TEST(Reach, AGapSaysWhatItNeedsOfTheMachine) {
  const std::string Plain = "udiv on fixed vectors",
                    Global = std::string(Rvv) + " -global-isel";
  EXPECT_EQ(gapLineOf(division("", Global), "udiv"), Plain);
  EXPECT_EQ(gapLineOf(division("", Global), "global-isel"),
            Plain + ", with -global-isel");
  EXPECT_EQ(gapLineOf(division("", "-mtriple=riscv64-linux-gnu"), "gnu <"),
            Plain + ", without +m,+f,+d,+v");
  EXPECT_EQ(gapLineOf(division(R"("target-features"="+sve2")"), "+sve2"),
            Plain + R"(, with "target-features"="+sve2")");
}

} // namespace
} // namespace lanefuzz
