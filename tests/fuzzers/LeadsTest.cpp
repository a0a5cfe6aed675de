#include "fuzzers/search/Leads.h"
#include "support/Shared.h"
#include "tests/Fixtures.h"

using namespace llvm;

namespace lanefuzz {
namespace {

TEST(InputShelf, LosesWhatIsNotAskedForAndNeverGivesOtherBytes) {
  const Shared<InputShelf> Shelf;
  Shelf->put(1, "wanted", 7);
  Shelf->put(2, "forgotten", 7);
  const std::string Filler(99991, 'x');
  for (size_t Size = 0; Size < 3 * InputShelf::RingBytes;
       Size += Filler.size()) {
    Shelf->put(3, Filler, 1);
    ASSERT_EQ(Shelf->get(1), "wanted");
    ASSERT_EQ(Shelf->get(3), Filler);
  }
  EXPECT_EQ(Shelf->costOf(1), 7U);
  EXPECT_EQ(Shelf->get(2), std::nullopt);
  EXPECT_EQ(Shelf->costOf(2), std::nullopt);
}

TEST(Leads, PicksTheCheapestInputOfARareFeatureUntilItIsTriedEnough) {
  constexpr Leads::Proof Shown = Leads::Proof::Compiles;
  const Shared<Leads> Rare;
  Random Rng(1);
  auto Note = [&](StringRef Bytes, ArrayRef<uint32_t> Features, uint32_t Cost) {
    Rare->note({[&] { return Bytes; }, Features, Cost}, Shown);
  };
  EXPECT_FALSE(Rare->pick(Shown, Rng));
  for (unsigned Count = 0; Count < 20; ++Count)
    Note("common", {1}, 10);
  Note("large", {1, 2, 3}, 20);
  Note("small", {2, 3}, 10);
  EXPECT_EQ(Rare->pick(Shown, Rng).value_or(Lead()).Bytes, "small");
  for (unsigned Count = 0; Count < 100; ++Count)
    Rare->noteMiss(2 + Count % 2, Shown);
  EXPECT_EQ(Rare->pick(Shown, Rng).value_or(Lead()).Bytes, "common");
}

} // namespace
} // namespace lanefuzz
