#include "fuzzers/campaign/TriageBudget.h"

namespace lanefuzz {

absl::Duration TriageBudget::allowanceFor(absl::Duration Elapsed) const {
  // Most bugs come early, and a short run is there to show some.
  constexpr double EarlyShare = 0.2;
  return Share * Elapsed + std::min(EarlyShare * Elapsed, absl::Minutes(1));
}

absl::Duration TriageBudget::charge(Work What, absl::Time Began) {
  const absl::Duration Took = Time.now() - Began;
  Spent += Took;
  SpentOn[What] += Took;
  return Took;
}

bool TriageBudget::owes(Work What) const {
  // It takes many seconds to tell a hang from slowness.
  constexpr std::array Parts = {0.0, 0.12, 0.5, 0.08};
  return SpentOn[What] <= Parts[What] * allowance();
}

absl::Duration TriageBudget::leftForLimits() const {
  return std::min(allowanceFor(Whole),
                  allowanceFor(Whole) / 8 + absl::Minutes(1)) -
         SpentOn[AtLimit];
}

} // namespace lanefuzz
