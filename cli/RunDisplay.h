// What `run` prints while it works and when it ends.

#ifndef LANEFUZZ_CLI_RUNDISPLAY_H
#define LANEFUZZ_CLI_RUNDISPLAY_H

#include "cli/Output.h"
#include "fuzzers/aim/Review.h"
#include "fuzzers/campaign/Campaign.h"

namespace lanefuzz {

class RunDisplay : public CampaignObserver {
public:
  RunDisplay(const Ledger &Store, const CampaignOptions &Options, bool Json,
             bool Stats);

  void onProgress(const CampaignState &State, absl::Duration Elapsed,
                  size_t Findings) override;
  void onFinding(const Entry &Found) override;
  void onWarning(const std::string &Message) override;
  void onEnd(const CampaignState &State, const RunRecord &Run) override;

  /// Once a campaign with a patch has ended.
  std::optional<Review> Reviewed;

private:
  void printYields(const CampaignState &State) const;

  const Ledger &Store;
  const CampaignOptions &Options;
  bool Json, Stats;
  /// The findings that the ledger had at the start.
  llvm::StringSet<> Earlier;
  StatusLine Status;
};

} // namespace lanefuzz

#endif // LANEFUZZ_CLI_RUNDISPLAY_H
