// All that the parts of a campaign need, with no LLVM at work and no real time.

#ifndef LANEFUZZ_TESTS_FUZZERS_FAKECAMPAIGN_H
#define LANEFUZZ_TESTS_FUZZERS_FAKECAMPAIGN_H

#include "fuzzers/search/JobContext.h"
#include "support/Shared.h"
#include "tests/Fakes.h"

namespace lanefuzz {

class FakeCampaign : public testing::Test {
protected:
  /// For a job that starts now.
  JobContext context(unsigned Index = 0) {
    return {Store,
            Options,
            *State,
            Time,
            {Time, Options.Time},
            Index,
            /*Seed=*/1,
            [this](JobEvent Event, llvm::StringRef Text) {
              Events.emplace_back(Event, Text);
            }};
  }

  std::vector<std::string> sent(JobEvent Wanted) const {
    std::vector<std::string> Texts;
    for (const auto &[Event, Text] : Events)
      if (Event == Wanted)
        Texts.push_back(Text);
    return Texts;
  }

  /// Returns its path.
  std::string store(const Program &P) const {
    EXPECT_TRUE(Store.directory().addToCorpus(P.toInput()).ok());
    return Store.directory().corpusPath(P.toInput());
  }

  void failEverywhereOn(const std::string &Word, const std::string &Log) {
    for (FakeCompiler *Each : {&Fast, &Clean, Llc.get()})
      Each->failOn(Word, Log);
  }

  const TemporaryFolder Folder;
  const Ledger Store{must(WorkDirectory::claim(Folder.Path))};
  FakeClock Time;
  FakeCompiler Fast, Clean;
  const std::shared_ptr<FakeCompiler> Llc = std::make_shared<FakeCompiler>(
      CompilerIdentity{"2.0", false, "fake-llc"});
  Executor Emulators{"false"};
  const Toolchain FastTools{Fast, Fast, Emulators, Time},
      CleanTools{Clean, Clean, Emulators, Time};
  CampaignOptions Options = {
      .Configs = must(Configurations::create({})),
      .Time = absl::Hours(1),
      // libFuzzer can be started only once in a process.
      .Sources =
          scheduleFor({.ExecutionShare = 0,
                       .Without = {SourceKind::LibFuzzer, SourceKind::Sweep,
                                   SourceKind::Corners, SourceKind::Deeper,
                                   SourceKind::Tests, SourceKind::Vectorizers,
                                   SourceKind::MutantsInC}}),
      .Signals = {.Dag = true},
      .UseSeeds = false,
      .Triaging = {Llc}};
  const Shared<CampaignState> State;
  std::vector<std::pair<JobEvent, std::string>> Events;
};

} // namespace lanefuzz

#endif
