#include "fuzzers/campaign/Campaign.h"
#include "tests/Fixtures.h"
#include "tests/fuzzers/FakeCampaign.h"

#include <deque>

using namespace llvm;

namespace lanefuzz {
namespace {

using enum JobEvent;

/// Plays the jobs and the user. Each message takes a second. When the messages
/// run out, the job goes on until it is stopped.
class CampaignTest : public FakeCampaign,
                     public JobLauncher,
                     public CampaignObserver {
protected:
  absl::Status run(std::deque<Message> Script) {
    Messages = std::move(Script);
    return runCampaign(Store, Options, *this, *this, Time);
  }

  void start(JobContext Context) override { Seeds.insert(Context.Seed); }
  void stopAll() override { Messages = {{Ended}}; }
  std::vector<Message> receive() override {
    Time.Now += Step;
    Saved.push_back(Store.runs().back());
    if (Messages.empty())
      return {};
    const Message Next = Messages.front();
    Messages.pop_front();
    return {Next};
  }

  void onProgress(const CampaignState &, absl::Duration, size_t) override {}
  void onFinding(const Entry &Found) override { Announced.push_back(Found); }
  void onWarning(const std::string &Text) override { Warnings.push_back(Text); }
  void onEnd(const CampaignState &, const RunRecord &) override {}

  absl::Duration Step = absl::Seconds(1);
  std::deque<Message> Messages;
  std::set<uint64_t> Seeds;
  std::vector<RunRecord> Saved;
  std::vector<Entry> Announced;
  std::vector<std::string> Warnings;
};

TEST_F(CampaignTest, SavesAsItGoesAndStopsAJobThatIsOverdue) {
  Options.Time = absl::Seconds(10);
  EXPECT_TRUE(run({{Hit, "a"}, {Hit, "a"}}).ok());
  EXPECT_TRUE(Saved.at(3).Unfinished);
  EXPECT_EQ(Saved.at(3).Hits["a"], 2);
  EXPECT_FALSE(Store.runs().at(0).Unfinished);
  EXPECT_EQ(Store.runs().at(0).Seconds, 16);
}

TEST_F(CampaignTest, AnnouncesAFindingOnceWithWhenItWasSeen) {
  struct Recording : JobLauncher {
    void start(JobContext Context) override {
      for (const char *Id : {"a", "b"})
        must(Context.Store.create(
            {.Id = Id, .Confirmation = LlcResult::Confirmed, .Like = {"same"}},
            programWith("mul")));
    }
    std::vector<Message> receive() override {
      return {{Hit, "a"}, {Ready, "a"}, {Ready, "a"}, {Ready, "b"}, {Ended}};
    }
    void stopAll() override {}
  } Jobs;
  EXPECT_TRUE(runCampaign(Store, Options, Jobs, *this, Time).ok());
  ASSERT_EQ(Announced.size(), 1U);
  EXPECT_EQ(Announced[0].FirstSeen, Time.timestamp());
  EXPECT_EQ(Announced[0].LastLlvm, Store.runs().at(0).Llvm);
}

TEST_F(CampaignTest, RestartsAJobWithANewSeedUnlessItKeepsDying) {
  std::deque<Message> Deaths(30, {Died, "Killed"});
  Deaths.push_back({Ended});
  EXPECT_THAT(messageOf(run(Deaths)), HasSubstr("keep dying"));
  EXPECT_EQ(Seeds.size(), 21U);
  Step = absl::Minutes(1);
  EXPECT_TRUE(run(Deaths).ok());
}

TEST_F(CampaignTest, AnErrorStopsTheJobs) {
  EXPECT_EQ(messageOf(run({{JobEvent::Error, "disk full"}})), "disk full");
  EXPECT_EQ(Store.runs().at(0).Seconds, 2);
}

TEST_F(CampaignTest, CountsEachUnreadableInputOnce) {
  EXPECT_TRUE(
      run({{Unreadable, "x.bc: cut"}, {Unreadable, "x.bc: cut"}, {Ended}})
          .ok());
  EXPECT_THAT(Warnings, ElementsAre("skipping x.bc: cut"));
  EXPECT_EQ(Store.runs().at(0).Unreadable, 1);
}

} // namespace
} // namespace lanefuzz
