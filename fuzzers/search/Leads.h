// Spends the tries on the code that few programs have reached. A bug in a
// combine needs its shape and one thing more, so each shape is worth many
// tries.

#ifndef LANEFUZZ_FUZZERS_SEARCH_LEADS_H
#define LANEFUZZ_FUZZERS_SEARCH_LEADS_H

#include "fuzzers/search/InputShelf.h"
#include "support/Random.h"

namespace lanefuzz {

/// A program to mutate, for the sake of one of its features.
struct Lead {
  std::string Bytes;
  /// Nothing if it was picked for another reason.
  std::optional<uint32_t> Feature;
  /// Whether only the passes after instruction selection give that.
  bool IsLate = false;
  /// How many tries it has earned by being new, or 0.
  unsigned Turns = 0;
};

/// A program that has compiled.
struct Sample {
  /// Its stored form, which is slow to make.
  std::function<llvm::StringRef()> Bytes;
  llvm::ArrayRef<uint32_t> Features;
  uint32_t Cost;
  bool StoppedEarly = true;
};

/// For each rare feature, the cheapest program that has it. All jobs share
/// this, and may lose each other's counts. Starts as zero bytes.
class Leads {
public:
  /// That a rewrite has given code which was right is a feature apart from that
  /// it has fired.
  enum class Proof : uint8_t { Compiles, IsRight };

  /// Counts a program, and shelves it under each rare feature for which it is
  /// the cheapest.
  void note(const Sample &Given, Proof Shown);
  /// Counts a mutant of a lead that lost its feature, so that one which is hard
  /// to keep does not take all the turns.
  void noteMiss(uint32_t Feature, Proof Shown) { count(keyOf(Feature, Shown)); }
  unsigned hitsOf(uint32_t Feature, Proof Shown) const {
    return Hits[keyOf(Feature, Shown)];
  }
  std::optional<uint32_t> costOf(uint32_t Feature, Proof Shown) const {
    return Shelf.costOf(keyOf(Feature, Shown));
  }
  /// Of several, the one whose feature has had the least time.
  std::optional<Lead> pick(Proof Shown, Random &Rng);

  /// Owes \p Turns tries to the lead of \p Feature, whose code is right.
  void promise(uint32_t Feature, unsigned Turns);
  /// One of those.
  std::optional<Lead> takePromised(Random &Rng);

  InputShelf Shelf;

private:
  static uint32_t keyOf(uint32_t Feature, Proof Shown) {
    return Shown == Proof::IsRight
               ? Feature + (FeatureLimit - FirstRewriteFeature)
               : Feature;
  }
  /// Returns the count before.
  unsigned count(uint32_t Key);

  std::array<std::atomic<uint16_t>, InputShelf::FeatureKeys> Hits;
  std::array<bool, FeatureLimit> WasHitEarly;
  /// The features that have been hit: by programs that compile, and then by
  /// sortOf() for those that are right.
  struct List {
    std::atomic<uint32_t> Count;
    std::array<uint32_t, FeatureLimit> Features;
  };
  std::array<List, 4> Seen;
  /// Turns, above a feature.
  std::array<std::atomic<uint32_t>, 8192> Promised;
  std::atomic<uint32_t> PromisedCount;
};

/// What a lead costs. Selectors and types that few users have count as dearer,
/// and so do programs whose results are hard to judge.
uint32_t priceOf(const Program &P, Leads::Proof Shown);
/// 1 for a program on everyday types, and up to 4 for others.
unsigned oddnessOf(const Program &P);
/// Whether it is one operation, which has no shape to miss.
bool isLone(const Program &P);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_SEARCH_LEADS_H
