#include "fuzzers/Job.h"
#include "cli/Command.h"
#include "fuzzers/Minimize.h"
#include "tests/Fixtures.h"
#include "tests/fuzzers/FakeCampaign.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefuzz {
namespace {

class JobTest : public FakeCampaign {
protected:
  /// Does what libFuzzer would, with a second for each input.
  void fuzz() {
    Job Target(context(), FastTools, CleanTools);
    for (std::optional<std::string> Next = "\n";
         (Next = Target.next(*Next, "")); Time.Now += absl::Seconds(1))
      std::ignore = Target.test(*Next);
  }
};

TEST_F(JobTest, EndsAtItsDeadlineOrAfterItsRuns) {
  Options.Time = absl::Seconds(30);
  fuzz();
  EXPECT_EQ(State->Runs, 30U);
  Options.Runs = State->Started + 5;
  fuzz();
  EXPECT_EQ(State->Runs, 35U);
}

TEST_F(JobTest, KeepsOnlyWhatAddsCoverage) {
  Options.Runs = 300;
  fuzz();
  EXPECT_EQ(Store.directory().corpusFiles().size(), State->CorpusSize);
  EXPECT_THAT(State->CorpusSize.load(),
              testing::AllOf(testing::Gt(10U), testing::Lt(200U)));
}

TEST_F(JobTest, AStoredInputThatFailsBecomesAFinding) {
  store(programWith("udiv"));
  failEverywhereOn("udiv", fatalError("no division"));
  Options.Runs = 1;
  fuzz();
  EXPECT_EQ(sent(JobEvent::Ready).size(), 1U);
}

TEST_F(JobTest, AStoredInputIsExecuted) {
  store(programWith("udiv"));
  Options.Runs = 1;
  Options.ExecutionShare = 0.01;
  fuzz();
  EXPECT_THAT(sent(JobEvent::Declined), ElementsAre("no emulator"));
}

TEST_F(JobTest, AFileThatIsCutAnywhereIsNamedAndKept) {
  const std::string Whole = programWith("udiv").toInput().encode();
  for (const size_t Size : {0UL, 3UL, 12UL, 40UL, 70UL, Whole.size() / 2})
    ASSERT_TRUE(
        writeFile(Store.directory().path("corpus/" + Twine(Size) + ".bc"),
                  Whole.substr(0, Size))
            .ok());
  Options.Runs = 6;
  fuzz();
  EXPECT_THAT(sent(JobEvent::Unreadable),
              testing::AllOf(testing::SizeIs(6),
                             testing::Each(HasSubstr(Folder.Path))));
}

TEST_F(JobTest, AnErrorInWritingEndsIt) {
  ASSERT_FALSE(sys::fs::remove_directories(Store.directory().path("corpus")));
  fuzz();
  EXPECT_EQ(State->Runs, 1U);
  EXPECT_THAT(sent(JobEvent::Error), ElementsAre(HasSubstr("No such file")));
}

using ReplayTest = FakeCampaign;

TEST_F(ReplayTest, SharesTheTimeAfterAWhileEvenWithABaseline) {
  for (const char *Opcode : {"and", "or", "xor", "mul", "sub", "shl"})
    store(programWith(Opcode));
  // A stored input takes twice as long as a mutant.
  auto Turns = [&] {
    Replay Stored(context(), FastTools);
    std::string Taken;
    while (Taken.size() < 9) {
      Taken += Stored.next() ? 'r' : '-';
      Time.Now += absl::Seconds(Taken.back() == 'r' ? 2 : 1);
    }
    return Taken;
  };
  EXPECT_EQ(Turns(), "rrr--r--r");
  Options.Triaging.Baseline = Llc;
  EXPECT_EQ(Turns(), "rrr--r--r");
  Options.Time = absl::InfiniteDuration();
  Options.Runs = 9;
  EXPECT_EQ(Turns(), "rrrrrr---");
}

TEST_F(ReplayTest, JobsSplitTheCorpus) {
  std::multiset<std::string> Replayed;
  const std::multiset<std::string> All = {store(programWith("and")),
                                          store(programWith("or")),
                                          store(programWith("xor"))};
  Options.Jobs = 2;
  for (const unsigned Index : {0, 1})
    for (Replay Stored(context(Index), FastTools);
         const std::optional<Replay::Item> Next = Stored.next();)
      Replayed.insert(Next->Path);
  EXPECT_EQ(Replayed, All);
}

class MinimizeTest : public FakeCampaign {
protected:
  std::vector<std::string> minimize(size_t MaxInputs) {
    EXPECT_TRUE(
        minimizeCorpus(Store.directory(),
                       {[&] { return std::make_shared<Toolchain>(CleanTools); },
                        2, MaxInputs})
            .ok());
    return Store.directory().corpusFiles();
  }
};

TEST_F(MinimizeTest, KeepsWhatCoversAndWhatFails) {
  Clean.Fault = [](StringRef Text, const CompileOptions &) {
    const bool FailsLate =
        Text.contains("<2 x") && Text.contains("filetype=obj");
    return Text.contains("udiv") || FailsLate ? fatalError("out of luck") : "";
  };
  Program Large = programWith("mul", "<2 x i32>");
  Large.Origin = std::string(100, 'x');
  const std::string Late = store(Large), Early = store(programWith("udiv")),
                    Covering = store(programWith("mul"));
  Large = programWith("mul", "<8 x i32>");
  Large.Origin = std::string(100, 'x');
  store(Large);
  const std::string Damaged = Store.directory().path("corpus/damaged.bc");
  ASSERT_TRUE(writeFile(Damaged, "BC").ok());

  EXPECT_THAT(minimize(100),
              testing::UnorderedElementsAre(Late, Early, Damaged, Covering));
  EXPECT_THAT(minimize(1), testing::UnorderedElementsAre(Late, Early, Damaged));
}

} // namespace
} // namespace lanefuzz
