// What a campaign has shown of a patch.

#ifndef LANEFUZZ_FUZZERS_AIM_REVIEW_H
#define LANEFUZZ_FUZZERS_AIM_REVIEW_H

#include "fuzzers/search/JobContext.h"
#include "triage/list/History.h"

namespace lanefuzz {

enum class ReviewVerdict : uint8_t { Regression, Wrong, Clean, Inconclusive };
constexpr auto namesOf(ReviewVerdict) {
  return std::array{"regression", "wrong", "clean", "inconclusive"};
}

struct Review {
  /// \p Entries are those of the work directory once the campaign has ended.
  static Review of(const CampaignOptions &Options, const CampaignState &State,
                   llvm::ArrayRef<Entry> Entries);

  ReviewVerdict Verdict = ReviewVerdict::Inconclusive;
  uint64_t Fired = 0, Executed = 0, Inputs = 0;
  /// Of the executed inputs, the commonest first.
  std::vector<std::string> Types;
  /// The changes, or the changed lines, by what became of them.
  std::vector<std::string> Ran, NeverFired, NeverExecuted, Untold;
  /// The patch's bugs, and those that need its code but may have another cause.
  std::vector<Entry> Own, Doubtful;
  /// How many other bugs were met.
  size_t Others = 0;
  /// The failing inputs that were not looked into.
  uint64_t Unexamined = 0;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_AIM_REVIEW_H
