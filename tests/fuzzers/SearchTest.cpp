#include "cli/Command.h"
#include "fuzzers/Minimize.h"
#include "fuzzers/campaign/Job.h"
#include "tests/Fixtures.h"
#include "tests/fuzzers/FakeCampaign.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefuzz {
namespace {

class SearchTest : public FakeCampaign {
protected:
  void fuzz(unsigned Index = 0) {
    runJob(context(Index), FastTools, CleanTools);
  }
};

TEST_F(SearchTest, EndsAtItsDeadlineOrAfterItsRuns) {
  Fast.Fault = [&](StringRef, const CompileOptions &) {
    Time.Now += absl::Seconds(1);
    return "";
  };
  Options.Time = absl::Seconds(300);
  const absl::Time Began = Time.Now;
  fuzz();
  EXPECT_GE(Time.Now - Began, Options.Time);
  EXPECT_LT(Time.Now - Began, 2 * Options.Time);
  const uint64_t Before = State->Runs;
  Options.Runs = State->Started + 5;
  fuzz();
  EXPECT_EQ(State->Runs, Before + 5);
}

TEST_F(SearchTest, KeepsOnlyWhatAddsCoverage) {
  Options.Runs = 300;
  fuzz();
  EXPECT_EQ(Store.directory().corpusFiles().size(), State->CorpusSize);
  EXPECT_THAT(State->CorpusSize.load(),
              testing::AllOf(testing::Gt(10U), testing::Lt(200U)));
}

TEST_F(SearchTest, AStoredInputThatFailsBecomesAFinding) {
  store(programWith("udiv"));
  failEverywhereOn("udiv", fatalError("no division"));
  Options.Runs = 1;
  fuzz();
  EXPECT_EQ(sent(JobEvent::Ready).size(), 1U);
}

TEST_F(SearchTest, AStoredInputIsExecuted) {
  store(programWith("udiv"));
  Options.Runs = 1;
  Options.Executes = true;
  fuzz();
  EXPECT_EQ(State->Declined[static_cast<size_t>(Cause::NoEmulator)], 1U);
}

TEST_F(SearchTest, AFileThatIsCutAnywhereIsNamedAndKept) {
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

TEST_F(SearchTest, AnErrorInWritingEndsIt) {
  ASSERT_FALSE(sys::fs::remove_directories(Store.directory().path("corpus")));
  fuzz();
  EXPECT_TRUE(State->Failed);
  EXPECT_THAT(sent(JobEvent::Error),
              testing::Contains(HasSubstr("No such file")));
}

TEST_F(SearchTest, StoredInputsShareTheTimeAfterAWhileEvenWithABaseline) {
  for (const unsigned Lanes : seq(2U, 400U))
    store(programWith("and", formatv("<{0} x i8>", Lanes)));
  Fast.Fault = [&](StringRef, const CompileOptions &) {
    Time.Now += absl::Seconds(1);
    return "";
  };
  Options.Triaging.Baseline = Llc;
  Options.Time = absl::Seconds(300);
  fuzz();
  EXPECT_GT(State->Written, 20U);
  EXPECT_GT(State->Runs - State->Written, 20U);
}

TEST_F(SearchTest, JobsSplitTheCorpus) {
  for (const char *Opcode : {"and", "or", "xor"})
    store(programWith(Opcode));
  Options.Jobs = 2;
  Options.Sources = scheduleFor({.Only = SourceKind::Stored});
  fuzz(0);
  EXPECT_EQ(State->Runs, 2U);
  fuzz(1);
  EXPECT_EQ(State->Runs, 3U);
}

TEST_F(SearchTest, AFaultInTheObjectWriterIsFound) {
  for (FakeCompiler *Each : {&Fast, &Clean, Llc.get()})
    Each->Fault = [](StringRef Text, const CompileOptions &) {
      return Text.contains(" mul ") && Text.contains("filetype=obj")
                 ? fatalError("no such fixup")
                 : "";
    };
  Options.Runs = 1500;
  fuzz();
  ASSERT_THAT(Store.findings(), Not(IsEmpty()));
  EXPECT_THAT(readFile(Store.reproducer(Store.findings().front())).value_or(""),
              HasSubstr("-filetype=obj"));
}

TEST_F(SearchTest, TheFailuresThatItIsGivenAreRecorded) {
  failEverywhereOn("udiv", fatalError("no division"));
  Options.Failures = {programWith("udiv").toInput()};
  Options.Runs = 1;
  fuzz();
  EXPECT_EQ(Store.findings().size(), 1U);
}

TEST_F(SearchTest, ACentreMeetsEachSimpleEditAtOnce) {
  Options.Centres = {
      programOf(R"(define <4 x i32> @f(<4 x i32> %a, <4 x i32> %b) {
    %d = sub nsw <4 x i32> %a, %b
    %r = ashr <4 x i32> %d, <i32 3, i32 3, i32 3, i32 3>
    ret <4 x i32> %r })")
          .toInput()};
  Options.Sources = {{SourceKind::MissesOfCentres, Depth::Selection, 1}};
  Options.Runs = 1000;
  std::vector<std::string> First;
  Fast.Fault = [&](StringRef Text, const CompileOptions &) {
    if (First.size() < 60)
      First.push_back(Text.str());
    return "";
  };
  fuzz();
  for (const char *Edit :
       {"lshr <4 x i32>", "sub <4 x i32>", "ashr <2 x i32>", "ashr <4 x i16>",
        "ashr <4 x i32> %[a-z0-9]+, %", "store <4 x i32>"})
    EXPECT_THAT(First, testing::Contains(testing::ContainsRegex(Edit)));
}

TEST(Schedule, FlagsChangeTheTableAlone) {
  auto SourcesOf = [](const Wishes &Asked) {
    return map_to_vector(scheduleFor(Asked), std::mem_fn(&Share::Source));
  };
  EXPECT_EQ(SourcesOf({.Shortcuts = false}), SourcesOf({}));
  for (const Share &Each : scheduleFor({.Shortcuts = false}))
    EXPECT_EQ(Each.How, Depth::Everything);
  EXPECT_THAT(SourcesOf({.At = Wishes::Aim::PatchByEdges}),
              testing::Contains(SourceKind::MutantsOfPatch));
  EXPECT_THAT(SourcesOf({}),
              Not(testing::Contains(SourceKind::MutantsOfPatch)));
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
