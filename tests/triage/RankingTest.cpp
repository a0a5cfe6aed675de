#include "triage/list/Ranking.h"
#include "report/ShortList.h"
#include "tests/Findings.h"
#include "tests/Fixtures.h"
#include "triage/Title.h"
#include "triage/list/Priority.h"

using namespace llvm;

namespace lanefuzz {
namespace {

Finding variantOf(const std::string &First, const std::string &Id) {
  Finding Record = findingOf(Id);
  Record.Like.Key = First;
  return Record;
}

TEST(Priority, FollowsFromWhoCanHitIt) {
  using enum ReachKind;
  for (const auto &[Type, Reach, Kind, Priority] :
       {std::tuple("<3 x i32>", C, Verdict::Crash, "high"),
        {"<4 x i32>", Ir, Verdict::Miscompile, "high"},
        {"<4 x i32>", Optimizer, Verdict::Crash, "medium"},
        {"<4 x i7>", Ir, Verdict::Miscompile, "medium"},
        {"<4 x i32>", Gap, Verdict::Crash, "low"},
        {"<4 x i7>", Ir, Verdict::Crash, "low"},
        {"<vscale x 3 x i32>", Ir, Verdict::Crash, "low"}}) {
    Finding Record = {.Kind = Kind, .Reach = {Reach}};
    prioritize(
        Record,
        programOf(formatv("define {0} @f({0} %a) {{ ret {0} %a }", Type), Sve));
    EXPECT_EQ(nameOf(Record.Priority), Priority) << Type;
  }
}

TEST(Priority, LooksAtWhatGoesToMemory) {
  auto ReasonFor = [](const char *Type, const char *Stored) {
    Finding Record = {.Kind = Verdict::Miscompile, .Reach = {ReachKind::Ir}};
    prioritize(Record, programOf(formatv(R"(
      define void @f({0} %x, ptr %p, <2 x i1> %m) {{
        %nothing = shufflevector {0} %x, {0} %x, <2 x i32> poison
        call void @llvm.masked.compressstore.v2{2}({0} {1}, ptr %p, <2 x i1> %m)
        ret void
      }
      declare void @llvm.masked.compressstore.v2{2}({0}, ptr, <2 x i1>))",
                                         formatv("<2 x {0}>", Type).str(),
                                         Stored, Type)));
    return Record.PriorityReason;
  };
  EXPECT_EQ(ReasonFor("i8", "%x"), "wrong code");
  EXPECT_THAT(ReasonFor("i1", "%x"), HasSubstr("a mask in memory"));
  EXPECT_THAT(ReasonFor("i8", "%nothing"), HasSubstr("an undefined value"));
}

TEST(Priority, IsLowForWhatThePlatformLacks) {
  auto ReasonFor = [](const char *Type, const char *Options, ReachKind Reach) {
    Finding Record = {.Kind = Verdict::Crash, .Reach = {Reach}};
    prioritize(Record,
               programOf(formatv("define {0} @f({0} %a) {{ ret {0} %a }", Type),
                         Options));
    EXPECT_EQ(nameOf(Record.Priority), "low") << Options;
    return Record.PriorityReason;
  };
  EXPECT_EQ(
      ReasonFor("float", "-mtriple=aarch64 -mattr=-fp-armv8", ReachKind::C),
      "a failure that needs -mattr=-fp-armv8");
  EXPECT_THAT(
      ReasonFor("fp128", "-mtriple=aarch64-pc-windows-msvc", ReachKind::Ir),
      HasSubstr("which C lacks"));
}

TEST(Ranking, AtMostAQuarterIsHighAndWrongCodeLeads) {
  std::vector<Finding> Findings;
  for (const char Id : StringRef("abcdefgh"))
    Findings.push_back(findingOf({Id}));
  Findings[5].Kind = Verdict::Miscompile;
  Findings[7].Reach.Kind = ReachKind::C;
  const std::vector<Entry> Entries = listEntries(Findings, {}, {});
  EXPECT_EQ(Entries[0].Record.Id + Entries[1].Record.Id, "fh");
  EXPECT_EQ(ShortList(Entries, 1).describeRest(),
            "And 7 more: 1 high, 6 medium.");
}

TEST(Ranking, WrongCodeOfEverydayProgramsLeadsThatOfNarrowFloats) {
  auto RankOn = [](const char *Type, ReachKind Reach) {
    Finding Record = {.Kind = Verdict::Miscompile, .Reach = {Reach}};
    prioritize(Record, programOf(formatv(
                           "define {0} @f({0} %a) {{ ret {0} %a }", Type)));
    return rankOf(Record);
  };
  EXPECT_LT(RankOn("i64", ReachKind::C), RankOn("i64", ReachKind::Ir));
  for (const char *Narrow : {"<8 x half>", "bfloat"})
    EXPECT_LT(RankOn("i64", ReachKind::Ir), RankOn(Narrow, ReachKind::C));
}

TEST(Grouping, ABugIsFixedOnlyWhenAllItsVariantsPass) {
  const std::vector<Finding> Findings = {findingOf("a"), variantOf("a", "b")};
  std::vector<RunRecord> Runs = {
      {.Batch = "1", .Hits = {{"a", 1}, {"b", 1}}},
      {.Batch = "2", .Hits = {{"b", 1}}, .Passed = {"a"}}};
  const std::vector<Entry> Entries = listEntries(Findings, Runs, {});
  ASSERT_EQ(Entries.size(), 1U);
  EXPECT_EQ(Entries[0].Status, FindingStatus::Known);
  EXPECT_EQ(Entries[0].Record.Id + Entries[0].ShownId, "ab");
  Runs.push_back({.Batch = "3", .Passed = {"b"}});
  EXPECT_EQ(listEntries(Findings, Runs, {})[0].Status, FindingStatus::Fixed);
}

TEST(Grouping, WhatAnotherCompilerFixesIsSplitOff) {
  const Remark Said = {
      .Llvm = "99.0.0",
      .Answers = {{"a", RetestOutcome::Passes}, {"b", RetestOutcome::Fails}}};
  const std::vector<Entry> Entries =
      listEntries({findingOf("a"), variantOf("a", "b")}, {}, {}, Said);
  ASSERT_EQ(Entries.size(), 2U);
  EXPECT_EQ(Entries[0].Record.Id, "b");
  EXPECT_EQ(must(findEntry(Entries, "a")).Record.Priority, PriorityLevel::Low);
}

} // namespace
} // namespace lanefuzz
