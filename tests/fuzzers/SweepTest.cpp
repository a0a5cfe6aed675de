#include "fuzzers/search/sources/Sweep.h"
#include "ir/Fingerprint.h"
#include "mutators/generate/sweep/Extensions.h"
#include "store/SweepProgress.h"
#include "support/Pattern.h"
#include "support/Shared.h"
#include "tests/Fixtures.h"

using namespace llvm;

namespace lanefuzz {
namespace {

Program blank(const Flags &Config) { return Program(Config); }

TEST(Sweep, EveryStageWritesValidProgramsThatKeepToTheContract) {
  for (const TargetFamily *Target : families())
    for (const SweepLane &Lane :
         planSweep(must(Configurations::create({Target})), "llvm", {}, 0, 1))
      for (const uint64_t Position :
           seq(std::min<uint64_t>(8, Lane.positions())))
        for (const Program &P :
             Lane.Programs.write(Lane.blockAt(Position), blank)) {
          ASSERT_TRUE(P.verify().ok()) << P.toText() << P.verify();
          ASSERT_EQ(findBreach(P), "") << P.toText();
        }
}

std::vector<std::string> allOf(std::vector<Space::Step> Steps) {
  const Form Narrow = Form::integer(8).withLanes(8),
             Wide = Form::integer(16).withLanes(8);
  Space Programs(Grammar::of({Narrow, Wide, Narrow.mask(), Narrow.element()}),
                 {Narrow}, std::move(Steps));
  const Program Sibling(Flags::fromString(Neon));
  std::vector<std::string> Texts;
  for (const uint64_t Number : seq(Programs.size()))
    Texts.push_back(Programs.write(Number, Sibling).toText());
  return Texts;
}

TEST(Sweep, PairsAreDistinctAndAreGraphs) {
  const std::vector<std::string> Texts =
      allOf({Space::Step::Move, Space::Step::Move});
  EXPECT_GT(std::set(Texts.begin(), Texts.end()).size(),
            Texts.size() * 99 / 100);
  for (const char *Shape :
       {"= sext .*\n.*= lshr <8 x i16>",
        "%3 = mul <8 x i8> %0, %1\n.*= sub <8 x i8> %3, %0",
        "icmp sgt <8 x i8> %0, %1\n.*select .* %1, <8 x i8> %0"})
    EXPECT_THAT(Texts, testing::Contains(testing::ContainsRegex(Shape)));
}

TEST(Sweep, ATwinMayDifferInItsSign) {
  const std::vector<std::string> Texts =
      allOf({Space::Step::Move, Space::Step::Twin});
  for (const char *Shape :
       {"zext <8 x i8> %0.*\n.*zext <8 x i8> %1.*\n.*= add",
        "zext <8 x i8> %0.*\n.*sext <8 x i8> %1.*\n.*= add"})
    EXPECT_THAT(Texts, testing::Contains(testing::ContainsRegex(Shape)));
}

TEST(Sweep, OnlyAScalarEndsInABranch) {
  const std::vector<std::string> Texts =
      allOf({Space::Step::Move, Space::Step::Branch});
  EXPECT_THAT(Texts, testing::Each(testing::HasSubstr("br i1")));
  for (const char *Shape : {"extractelement.*\n.*icmp slt i8 .*, 0",
                            "reduce.add.*\n.*and i8 .*, 16"})
    EXPECT_THAT(Texts, testing::Contains(testing::ContainsRegex(Shape)));
}

TEST(Sweep, ShardsCoverEachBlockOnceAndResume) {
  const Configurations Configs =
      must(Configurations::create({findFamily("neon")}));
  std::multiset<uint64_t> Blocks;
  std::vector<RunRecord> Runs(3);
  const Shared<SweepState> State;
  State->ByLane[0].Taken = UINT32_MAX;
  for (const uint64_t Shard : seq(3)) {
    const std::vector<SweepLane> Lanes =
        planSweep(Configs, "llvm", {}, Shard, 3);
    for (const uint64_t Position : seq(Lanes[0].positions()))
      Blocks.insert(Lanes[0].blockAt(Position));
    State->record(Lanes, Runs[Shard]);
  }
  EXPECT_EQ(std::set(Blocks.begin(), Blocks.end()).size(), Blocks.size());
  const SweepTally Singles = sweepProgressOf(Runs)["neon"]["1"];
  EXPECT_EQ(Singles.Done, Singles.Total);
  EXPECT_EQ(Blocks.size(), divideCeil(Singles.Total, SweepStage::BlockSize));

  // A block that a job has not finished is done again.
  State->Claims[1].Attempts = 1;
  State->Claims[1].Position = 5;
  std::vector<RunRecord> Cut(1);
  State->record(planSweep(Configs, "llvm", {}, 0, 1), Cut[0]);
  EXPECT_EQ(planSweep(Configs, "llvm", Cut, 0, 1)[0].Mark.Done, 5);
  EXPECT_EQ(planSweep(Configs, "another llvm", Cut, 0, 1)[0].Mark.Done, 0);
}

TEST(Sweep, ABlockThatIsGivenUpIsNotCounted) {
  const Configurations Configs =
      must(Configurations::create({findFamily("neon")}));
  const Shared<SweepState> State;
  State->ByLane[0].Taken = 40;
  State->ByLane[0].LostAt = 8;
  RunRecord Run;
  State->record(planSweep(Configs, "llvm", {}, 0, 1), Run);
  EXPECT_EQ(Run.Sweep[0].Done, 7);
}

TEST(Sweep, ANewLlvmStartsWithWhatHasFoundBugs) {
  const Configurations Configs =
      must(Configurations::create({findFamily("neon")}));
  const Shared<SweepState> State;
  State->ByLane[1].FruitfulCount = 1;
  State->ByLane[1].Fruitful[0] = 77;
  std::vector<RunRecord> Runs(1);
  State->record(planSweep(Configs, "llvm", {}, 0, 1), Runs[0]);
  EXPECT_THAT(planSweep(Configs, "newer", Runs, 0, 1)[1].First,
              testing::ElementsAre(77));
  EXPECT_THAT(planSweep(Configs, "llvm", Runs, 0, 1)[1].First,
              testing::IsEmpty());
}

TEST(Sweep, CornersHaveEachFeatureAloneAndEachLength) {
  const TargetFamily &Target = *findFamily("rvv");
  const Configurations::Corners All =
      must(Configurations::create({&Target})).corners(Target);
  EXPECT_TRUE(any_of(All.Features, [](const Flags &Config) {
    return Machine::of(Config).has("zbb") && !Machine::of(Config).has("zba");
  }));
  EXPECT_EQ(All.Lengths.back().second, 65536U);
}

TEST(Sweep, AProgramIsExtendedAtBothEnds) {
  const Program Parent = must(Program::parse({Flags::fromString(Neon), R"(
    define <4 x i32> @f(<4 x i16> %x) {
      %wide = zext <4 x i16> %x to <4 x i32>
      ret <4 x i32> %wide
    })"}));
  Random Rng(1);
  std::vector<std::string> Texts;
  for (const Program &P : extensionsOf(Parent, 1000, Rng))
    Texts.push_back(P.toText());
  for (const char *Shape :
       {"= sext <4 x i8>.*\n.*= zext", "= zext .*\n.*= mul <4 x i32>"})
    EXPECT_THAT(Texts, testing::Contains(testing::ContainsRegex(Shape)));
}

} // namespace
} // namespace lanefuzz
