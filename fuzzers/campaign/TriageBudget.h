// How much of a job's time its failing inputs may take.

#ifndef LANEFUZZ_FUZZERS_CAMPAIGN_TRIAGEBUDGET_H
#define LANEFUZZ_FUZZERS_CAMPAIGN_TRIAGEBUDGET_H

#include "support/Clock.h"
#include <array>

namespace lanefuzz {

class TriageBudget {
public:
  /// What has a part of the budget to itself.
  enum Work : uint8_t { Other, AtLimit, ReducingWrongCode, ProbablyKnown };

  /// The job lasts for \p Whole. The review of a patch is worth little while
  /// failures wait.
  TriageBudget(const Clock &Time, absl::Duration Whole,
               bool ReviewsPatch = false)
      : Time(Time), Start(Time.now()), Whole(Whole),
        Share(ReviewsPatch ? 0.5 : 0.165) {}

  /// Counts the time since \p Began, and returns it.
  absl::Duration charge(Work What, absl::Time Began);
  absl::Duration spent() const { return Spent; }

  bool isWithinShare() const { return Spent <= allowance(); }
  /// Whether there is time for what is probably known too.
  bool hasSpareTime() const { return Spent <= allowance() / 2; }
  /// Whether \p What has had less than its part, however busy triage is.
  bool owes(Work What) const;
  /// What is left for the rest of the job: in all, and for inputs that meet a
  /// limit.
  absl::Duration left() const { return allowanceFor(Whole) - Spent; }
  absl::Duration leftForLimits() const;

private:
  absl::Duration allowanceFor(absl::Duration Elapsed) const;
  absl::Duration allowance() const { return allowanceFor(Time.now() - Start); }

  const Clock &Time;
  const absl::Time Start;
  const absl::Duration Whole;
  const double Share;
  absl::Duration Spent;
  std::array<absl::Duration, 4> SpentOn;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_CAMPAIGN_TRIAGEBUDGET_H
