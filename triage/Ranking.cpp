#include "triage/Ranking.h"

using namespace llvm;

namespace lanefuzz {

void rank(std::vector<Entry> &Entries) {
  for (Entry &Each : Entries)
    if (Each.OnNewest == RetestOutcome::Passes) {
      Each.Record.Priority = PriorityLevel::Low;
      Each.Record.PriorityReason = "LLVM " + Each.NewestLlvm + " has fixed it";
    }
  auto Order = [](const Entry &Each) {
    return std::tuple(!Each.Record.isConfirmed(), !Each.isOpen(),
                      Each.OnNewest == RetestOutcome::Passes,
                      rankOf(Each.Record), Each.Status == FindingStatus::Known,
                      StringRef(Each.Record.Signature),
                      StringRef(Each.Record.Id));
  };
  sort(Entries,
       [&](const Entry &L, const Entry &R) { return Order(L) < Order(R); });

  // A regression stays high, or --fail-priority would let it through.
  int64_t Room =
      std::max<int64_t>(1, count_if(Entries, std::mem_fn(&Entry::isOpen)) / 4);
  for (Entry &Each : Entries)
    if (Each.isOpen() && Each.Record.Priority == PriorityLevel::High &&
        --Room < 0 && !Each.Record.isRegression()) {
      Each.Record.Priority = PriorityLevel::Medium;
      Each.Record.PriorityReason += ", behind a quarter of the list";
    }
}

} // namespace lanefuzz
