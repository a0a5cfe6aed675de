#include "fuzzers/campaign/IntrinsicCache.h"
#include "tests/Fakes.h"

using namespace llvm;

namespace lanefuzz {
namespace {

/// A job, for which every lone call compiles.
struct Learner {
  bool asksAbout(const char *Name) {
    const Program P = programOf(formatv(R"(define <4 x i32> @f(<4 x i32> %a) {{
      %r = call <4 x i32> @llvm.aarch64.neon.{0}.v4i32(<4 x i32> %a)
      ret <4 x i32> %r })",
                                        Name));
    EXPECT_TRUE(Intrinsics.isUsable(
        P, cast<CallBase>(P.module().getFunction("f")->front().front())));
    return std::exchange(Compiled, false);
  }

  bool Compiled = false;
  TargetIntrinsics Intrinsics{
      [this](const Program &) { return Compiled = true; }};
};

TEST(IntrinsicCache, JobsLearnFromEachOtherWhileTheyRun) {
  const TemporaryFolder Folder;
  const WorkDirectory Directory = must(WorkDirectory::claim(Folder.Path));
  Learner First, Second, Later;
  EXPECT_TRUE(First.asksAbout("sqabs"));
  EXPECT_TRUE(Second.asksAbout("sqneg"));
  for (Learner *Each : {&First, &Second, &First})
    ASSERT_TRUE(
        exchangeIntrinsics(Directory, Each->Intrinsics, FakeClock()).ok());
  loadIntrinsics(Directory, Later.Intrinsics);

  for (Learner *Each : {&First, &Second, &Later}) {
    EXPECT_FALSE(Each->asksAbout("sqabs"));
    EXPECT_FALSE(Each->asksAbout("sqneg"));
    EXPECT_EQ(StringRef(Each->Intrinsics.save()).count('\n'), 2U);
    EXPECT_TRUE(Each->asksAbout("cls"));
  }
}

} // namespace
} // namespace lanefuzz
