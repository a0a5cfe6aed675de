// The one loop of a job: a source offers programs, the judge judges them, and
// all learn from that.

#ifndef LANEFUZZ_FUZZERS_SEARCH_SEARCH_H
#define LANEFUZZ_FUZZERS_SEARCH_SEARCH_H

#include "fuzzers/search/Source.h"

namespace lanefuzz {

/// What becomes of the programs that fail.
class FailureHandler {
public:
  /// A harmless input compiles, given more time or a cleaner process.
  enum class Novelty : uint8_t { New, Known, NoBug, Harmless };

  virtual ~FailureHandler() = default;
  /// \p First is what a quick look has made of \p P. A stored input used to
  /// pass, so its failure always gets the closest look.
  virtual Novelty handle(const Program &P, const Diagnosis &First,
                         bool IsStored) = 0;
  /// Records it if no known bug explains it, and counts nothing otherwise.
  virtual void handleIfNew(const Program &P, const Diagnosis &First) = 0;
  virtual absl::Duration timeSpent() const = 0;
};

class Search {
public:
  /// See Workplace for the toolchains.
  Search(const JobContext &Context, const Toolchain &Fast,
         const Toolchain &Clean, FailureHandler &Failures);

  /// Gives a turn to the source that is furthest behind its share. False if the
  /// job is over.
  bool step();

  TargetIntrinsics &intrinsics() { return Place.Writer.Intrinsics; }

private:
  struct Row : Share {
    std::unique_ptr<lanefuzz::Source> Of;
    /// The time that it has had, over its weight.
    double Had = 0;
  };

  Row *pickRow();
  Effort effortFor(const Row &From);
  std::vector<Diagnosis> judgeFirst(const Row &From, std::vector<Offer> &Batch);
  /// Returns whether \p Tried has reached new code.
  bool learnFrom(const Row &From, Offer &Tried, Diagnosis &Found);
  void lookAgain(const Row &From, Offer &Tried, llvm::ArrayRef<uint32_t> News,
                 Diagnosis &Found);
  void countRun(const Row &From, const Offer &Tried, const Diagnosis &Found);
  bool admitAsRight(Offer &Tried, llvm::ArrayRef<uint32_t> Features);
  void handleFailure(const Row &From, Offer &Tried, const Diagnosis &Found);
  void credit(const Row &From, const Offer &Tried, uint64_t Yield::*What,
              uint64_t Amount = 1);

  Workplace Place;
  const CampaignOptions &Options;
  CampaignState &State;
  FailureHandler &Failures;
  std::vector<Row> Rows;
  /// Until then, stored inputs have all the turns.
  Deadline SharesFrom;
  unsigned EmptyTurns = 0;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_SEARCH_SEARCH_H
