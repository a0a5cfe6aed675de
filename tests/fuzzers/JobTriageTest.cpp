#include "fuzzers/campaign/JobTriage.h"
#include "tests/Fixtures.h"
#include "tests/fuzzers/FakeCampaign.h"
#include "triage/list/History.h"

using namespace llvm;

namespace lanefuzz {
namespace {

using enum JobTriage::Novelty;

class JobTriageTest : public FakeCampaign {
protected:
  JobTriage newJob() { return {context(), FastTools, CleanTools}; }

  JobTriage::Novelty meet(JobTriage &Job, const Program &P) {
    return Job.handle(P, compileOnce(FastTools, P.toInput()),
                      /*IsStored=*/false);
  }

  /// Each of its compiles takes a second, and fails as it did before.
  void makeLlcSlow() {
    Llc->Fault = [this, Plain = Llc->Fault](StringRef Text,
                                            const CompileOptions &Given) {
      Time.Now += absl::Seconds(1);
      return Plain(Text, Given);
    };
  }

  const Program Bad = programWith("udiv");
};

TEST_F(JobTriageTest, ANewFailureIsRecordedAndThenOnlyCounted) {
  failEverywhereOn("udiv", fatalError("no division"));
  JobTriage Job = newJob();
  EXPECT_EQ(meet(Job, Bad), New);
  const unsigned Compiles = Clean.Compiles + Llc->Compiles;
  EXPECT_EQ(meet(Job, Bad), Known);
  EXPECT_EQ(Clean.Compiles + Llc->Compiles, Compiles);
  EXPECT_EQ(sent(JobEvent::Hit).size(), 2U);

  Job.catchUp(/*IsLastCall=*/true);
  const Finding Record = Store.findings().at(0);
  EXPECT_THAT(sent(JobEvent::Ready), ElementsAre(Record.Id));
  EXPECT_TRUE(Record.isConfirmed());
  EXPECT_THAT(must(readFile(Store.reproducer(Record))), Not(HasSubstr("add")));
}

TEST_F(JobTriageTest, AFailureThatNeedsNoOperationIsOneBug) {
  failEverywhereOn("define", fatalError("no function"));
  JobTriage Job = newJob();
  EXPECT_EQ(meet(Job, Bad), New);
  EXPECT_EQ(meet(Job, programWith("shl")), Known);
  Job.catchUp(/*IsLastCall=*/true);
  EXPECT_EQ(Store.findings().size(), 1U);
}

TEST_F(JobTriageTest, AKnownMessageWithOtherOperationsWaitsWhenTimeIsShort) {
  failEverywhereOn("define", fatalError("no function"));
  makeLlcSlow();
  JobTriage Job = newJob();
  EXPECT_EQ(meet(Job, Bad), New);
  EXPECT_EQ(meet(Job, programWith("shl")), NoBug);
  EXPECT_EQ(listDirectory(Store.directory().path("pending")).size(), 1U);
}

TEST_F(JobTriageTest, WhatOnlyTheFastCompileShowsIsNoFinding) {
  Fast.failOn("udiv", fatalError("damaged"));
  JobTriage Job = newJob();
  EXPECT_EQ(meet(Job, Bad), Harmless);
  EXPECT_EQ(Fast.FreshStarts, 1U);
  EXPECT_THAT(Store.findings(), IsEmpty());
}

TEST_F(JobTriageTest, AKnownSignatureIsNotHitOnTheFastCompilesWord) {
  failEverywhereOn("udiv", outOfTime());
  JobTriage First = newJob();
  ASSERT_EQ(meet(First, Bad), New);
  Events.clear();

  // The loop has been fixed, and the input is merely slow.
  Clean.failOn("nothing", "");
  JobTriage Later = newJob();
  for (unsigned Count = 0; Count < 100; ++Count)
    meet(Later, Bad);
  EXPECT_THAT(sent(JobEvent::Hit), IsEmpty());
  EXPECT_GT(State->Slow, 0U);
}

TEST_F(JobTriageTest, AConfirmedFindingIsNotHitByWhatLlcCompiles) {
  failEverywhereOn("udiv", fatalError("no division"));
  JobTriage First = newJob();
  ASSERT_EQ(meet(First, Bad), New);
  Events.clear();
  Llc->failOn("nothing", "");
  JobTriage Later = newJob();
  EXPECT_EQ(meet(Later, Bad), NoBug);
  EXPECT_THAT(sent(JobEvent::Hit), IsEmpty());
}

TEST_F(JobTriageTest, ReducingWaitsForItsShareOfTheTime) {
  failEverywhereOn("udiv", fatalError("no division"));
  makeLlcSlow();
  JobTriage Job = newJob();
  meet(Job, Bad);
  Job.catchUp(/*IsLastCall=*/false);
  EXPECT_THAT(sent(JobEvent::Ready), IsEmpty());
  Time.Now += absl::Seconds(10);
  Job.catchUp(/*IsLastCall=*/false);
  EXPECT_EQ(sent(JobEvent::Ready).size(), 1U);
}

TEST_F(JobTriageTest, ARegressionIsAnotherBugThanOneThatTheBaselineHas) {
  failEverywhereOn("div", fatalError("no division"));
  const auto Baseline = std::make_shared<FakeCompiler>();
  Baseline->failOn("udiv", fatalError("no division"));
  Options.Triaging.Baseline = Baseline;
  JobTriage Job = newJob();
  meet(Job, Bad);
  EXPECT_EQ(Store.findings().at(0).Baseline, BaselineResult::AlsoFails);

  meet(Job, programWith("sdiv"));
  Job.catchUp(/*IsLastCall=*/true);
  ASSERT_EQ(sent(JobEvent::Regression).size(), 1U);
  const std::vector<Entry> Entries = listEntries(Store);
  ASSERT_EQ(Entries.size(), 2U);
  for (const Entry &Each : Entries)
    EXPECT_THAT(must(readFile(Each.Reproducer)),
                HasSubstr(Each.Record.isRegression() ? "sdiv" : "udiv"));
}

TEST_F(JobTriageTest, AHangThatMustWaitIsKept) {
  failEverywhereOn("", outOfTime());
  Clean.Fault = [&](StringRef, const CompileOptions &) {
    Time.Now += absl::Seconds(1);
    return outOfTime();
  };
  Fast.Fault = [](StringRef Text, const CompileOptions &) {
    return outOfTime() + (Text.contains("mul")
                              ? note::line(note::Phase, "type legalization")
                              : "");
  };
  JobTriage Job = newJob();
  meet(Job, Bad);
  EXPECT_EQ(meet(Job, programWith("mul")), NoBug);
  EXPECT_EQ(listDirectory(Store.directory().path("pending")).size(), 1U);
}

TEST_F(JobTriageTest, WithANamedLlcOnlyItsOwnFailuresAreFindings) {
  failEverywhereOn("div", fatalError("no division"));
  Llc->failOn("sdiv", fatalError("no sign"));
  JobTriage Job(context(), FastTools, CleanTools.testing(*Llc));
  EXPECT_NE(meet(Job, Bad), New);
  EXPECT_EQ(meet(Job, programWith("sdiv")), New);
  Job.catchUp(/*IsLastCall=*/true);
  ASSERT_EQ(Store.findings().size(), 1U);
  const Finding Record = Store.findings().front();
  EXPECT_EQ(Record.Title, "No sign for sdiv on <2 x i8> (AArch64)");
  EXPECT_EQ(Record.On.Llvm, "2.0");
  EXPECT_TRUE(Record.isReduced());
}

TEST_F(JobTriageTest, HoweverManyWaitNoneIsDropped) {
  const JobContext Context = context();
  Backlog Waiting(Context);
  for (const unsigned Lanes : seq(1U, 201U))
    Waiting.add(programWith("udiv", formatv("<{0} x i8>", Lanes)).toInput());
  EXPECT_EQ(listDirectory(Store.directory().path("pending")).size(), 200U);
  EXPECT_EQ(State->Unexamined, 200U);
}

TEST_F(JobTriageTest, AFindingThatAnotherJobHasRenamedIsNoError) {
  failEverywhereOn("udiv", fatalError("no division"));
  JobTriage Job = newJob();
  ASSERT_EQ(meet(Job, Bad), New);
  // That happens while this job reduces it.
  const std::string Id = Store.findings().at(0).Id;
  Clean.Fault = [&, Plain = Clean.Fault](StringRef Text,
                                         const CompileOptions &Given) {
    std::ignore = Store.rename(Id, "elsewhere");
    return Plain(Text, Given);
  };
  Job.catchUp(/*IsLastCall=*/true);
  EXPECT_THAT(sent(JobEvent::Error), IsEmpty());
  EXPECT_TRUE(Store.find("elsewhere").ok());
}

} // namespace
} // namespace lanefuzz
