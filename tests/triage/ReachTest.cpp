#include "triage/reach/Reach.h"
#include "tests/Fakes.h"

using namespace llvm;

namespace lanefuzz {
namespace {

/// Of a division in a function with \p Attributes, if LLVM fails on every input
/// that holds \p Cause.
ReachKind reachOf(const char *Attributes, const char *Cause) {
  FakeCompiler Broken;
  Broken.failOn(Cause, fatalError("no division"));
  Executor Emulators("false");
  const Toolchain Tools = {Broken, Broken, Emulators};
  const Program P =
      programOf(formatv(R"(define <4 x i32> @f(<4 x i32> %a) {0} {{
    %r = udiv <4 x i32> %a, %a
    ret <4 x i32> %r })",
                        Attributes));
  const Failure Small = {P.clone(), compileOnce(Tools, P.toInput())};
  EXPECT_TRUE(Small.Found.isFinding());
  Finding Record;
  findReach(Record, Small, &P, Tools, nullptr);
  return Record.Reach;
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

} // namespace
} // namespace lanefuzz
