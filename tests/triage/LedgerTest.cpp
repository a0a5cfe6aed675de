#include "tests/Fixtures.h"

#include "store/Merge.h"
#include "support/Parallel.h"
#include "tests/Findings.h"
#include "triage/list/History.h"

using namespace llvm;

namespace lanefuzz {
namespace {

/// The status after nights on which the bug was hit (h), passed (p) or not
/// seen.
std::string statusAfter(StringRef Nights) {
  std::vector<RunRecord> Runs;
  for (const char Night : Nights) {
    RunRecord &Run =
        Runs.emplace_back(RunRecord{.Batch = std::to_string(Runs.size())});
    if (Night == 'h')
      Run.Hits["a"] = 1;
    if (Night == 'p')
      Run.Passed = {"a"};
  }
  return nameOf(listEntries({findingOf("a")}, Runs, {}).front().Status).str();
}

TEST(History, AStatusFollowsFromTheNights) {
  for (const auto &[Nights, Status] : {std::pair("h", "new"),
                                       {"hh", "known"},
                                       {"h-", "known"},
                                       {"hp", "fixed"},
                                       {"hp-", "fixed"},
                                       {"hp-h", "reopened"},
                                       {"hphh", "known"}})
    EXPECT_EQ(statusAfter(Nights), Status) << Nights;
}

TEST(History, FindingsThatReduceAlikeAreOne) {
  const std::vector<Entry> Entries =
      listEntries({findingOf("a", "same"), findingOf("b", "same")},
                  {RunRecord{.Hits = {{"a", 2}, {"b", 3}}}}, {});
  ASSERT_EQ(Entries.size(), 1U);
  EXPECT_EQ(Entries.front().Hits, 5);
  EXPECT_TRUE(Entries.front().answersTo("b"));
}

TEST(History, ARelatedBugPassesOnNeitherMuteNorStatus) {
  std::vector<Finding> Findings = {findingOf("a"), findingOf("b")};
  Findings[0].Like.ReducedIr = Findings[1].Like.ReducedIr = "alike";
  const std::vector<Entry> Entries =
      listEntries(Findings, {RunRecord{.Hits = {{"a", 1}, {"b", 1}}}}, {},
                  Remark{.Muted = {{"a", "filed"}}});
  EXPECT_EQ(must(findEntry(Entries, "a")).Status, FindingStatus::Muted);
  EXPECT_EQ(must(findEntry(Entries, "b")).Status, FindingStatus::New);
  EXPECT_THAT(must(findEntry(Entries, "b")).Related, ElementsAre("a"));
}

TEST(History, OneStepOnTwoBackendsIsRelated) {
  std::vector<Finding> Findings = {findingOf("a"), findingOf("b"),
                                   findingOf("c")};
  for (Finding &Each : Findings)
    Each.Kind = Verdict::Miscompile;
  Findings[0].Fault.Place = "Expand Atomics of AArch64";
  Findings[1].Fault.Place = "Expand Atomics of RISC-V";
  Findings[2].Fault.Place = "Type Promotion of RISC-V";
  const std::vector<Entry> Entries = listEntries(Findings, {}, {});
  EXPECT_THAT(must(findEntry(Entries, "a")).Related, ElementsAre("b"));
  EXPECT_THAT(must(findEntry(Entries, "c")).Related, ElementsAre());
}

TEST(History, WhatNobodyHasFiledComesFirst) {
  auto FirstWith = [](const char *State) {
    return listEntries(
               {findingOf("a"), findingOf("b")}, {}, {},
               Remark{.Linked = {{"a", {{"https://example.org/1", State}}}}})[0]
        .Record.Id;
  };
  EXPECT_EQ(FirstWith("open"), "b");
  EXPECT_EQ(FirstWith("closed"), "a");
}

TEST(KnownBugs, MutesBySignatureOrPattern) {
  const KnownBugs Known = must(KnownBugs::parse(
      "\xEF\xBB\xBF# ours\r\ncrash: in a  # filed\r\n/in [bc]/\r\n"));
  EXPECT_EQ(Known.noteFor(findingOf("a")), "filed");
  EXPECT_EQ(Known.noteFor(findingOf("b")), "");
  EXPECT_EQ(Known.noteFor(findingOf("d")), std::nullopt);
  EXPECT_THAT(messageOf(KnownBugs::parse("\n/(/").status()),
              HasSubstr("line 2"));
}

TEST(Merge, OrderAndRepetitionChangeNothing) {
  const TemporaryFolder Folder;
  auto Open = [&](const char *Name) {
    return Ledger(must(WorkDirectory::claim(Folder.Path + Name)));
  };
  const Ledger A = Open("/a"), B = Open("/b"), Forward = Open("/ab"),
               Backward = Open("/ba");
  const Program P = programOf("define void @f() { ret void }");
  Finding Better = findingOf("x");
  Better.Reduction.Finished = systemClock().timestamp();
  must(A.create(findingOf("x"), P));
  must(B.create(Better, P));
  ASSERT_TRUE(B.storeInput("x", "reduced", P).ok());
  must(B.create(findingOf("y"), P));
  ASSERT_TRUE(A.store({.Id = "1", .Hits = {{"x", 2}}}).ok() &&
              B.store({.Id = "2", .Hits = {{"x", 3}}}).ok() &&
              A.directory().addToCorpus(P.toInput()).ok());
  for (const auto &[From, Into] : {std::pair(&A, &Forward),
                                   {&B, &Forward},
                                   {&A, &Forward},
                                   {&B, &Backward},
                                   {&A, &Backward},
                                   {&Forward, &Backward}}) {
    size_t Damaged = 0;
    ASSERT_TRUE(merge(*From, *Into, Damaged).ok());
  }
  for (const Ledger *Store : {&Forward, &Backward}) {
    const std::vector<Entry> Entries = listEntries(*Store);
    ASSERT_EQ(Entries.size(), 2U);
    EXPECT_EQ(Entries.front().Hits, 5);
    EXPECT_EQ(Entries.front().Record.Reduction.Finished,
              Better.Reduction.Finished);
    EXPECT_EQ(Store->directory().corpusFiles().size(), 1U);
  }
}

TEST(Ledger, JobsThatChangeOneFindingLoseNothing) {
  const TemporaryFolder Folder;
  const Ledger Store(must(WorkDirectory::claim(Folder.Path)));
  must(
      Store.create(findingOf("a"), programOf("define void @f() { ret void }")));
  const ParallelWork Work = {
      .Items = 200, .Jobs = 4, .MakeTask = [&](const ParallelWork::Send &) {
        return [&](size_t Item) {
          return Store
              .modify("a",
                      [&](Finding &Record) {
                        Record.Versions.push_back(std::to_string(Item));
                        usleep(100);
                        return absl::OkStatus();
                      })
              .status();
        };
      }};
  ASSERT_TRUE(Work.run().ok());
  EXPECT_EQ(must(Store.find("a")).Versions.size(), 200U);
}

} // namespace
} // namespace lanefuzz
