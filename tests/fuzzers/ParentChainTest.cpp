#include "fuzzers/search/ParentChain.h"
#include "tests/Fixtures.h"

#include <set>

namespace lanefuzz {

static Program named(const std::string &Name) {
  return programOf("define void @" + Name + "() { ret void }");
}

/// The parents that a line offers, if each gives a mutant named \p Dull, or
/// none.
static std::set<std::string> parentsOf(ParentChain &Line,
                                       const std::string &Dull = "") {
  Random Rng(1);
  std::set<std::string> Names;
  for (unsigned Count = 0; Count < 50; ++Count) {
    const Program *Parent = Line.pickParent(Rng);
    Names.insert(Parent ? Parent->module().begin()->getName().str() : "");
    if (!Dull.empty())
      Line.extend(named(Dull), /*IsNew=*/false);
  }
  return Names;
}

TEST(ParentChain, GoesBackToTheLastProgramThatWasNew) {
  ParentChain Line;
  Line.restart(named("stored").toInput().encode());
  EXPECT_THAT(parentsOf(Line), testing::ElementsAre("stored"));
  EXPECT_THAT(parentsOf(Line, "dull"), testing::ElementsAre("dull", "stored"));
  Line.extend(named("novel"), /*IsNew=*/true);
  EXPECT_THAT(parentsOf(Line), testing::ElementsAre("novel"));
}

TEST(ParentChain, AnInputOfLibFuzzersOwnIsNoParent) {
  ParentChain Line;
  Line.extend(named("novel"), /*IsNew=*/true);
  Line.restart("\n");
  EXPECT_THAT(parentsOf(Line), testing::ElementsAre(""));
}

} // namespace lanefuzz
