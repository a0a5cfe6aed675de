// Runs fuzzing jobs on one work directory, and gathers what they report.

#ifndef LANEFUZZ_FUZZERS_CAMPAIGN_CAMPAIGN_H
#define LANEFUZZ_FUZZERS_CAMPAIGN_CAMPAIGN_H

#include "fuzzers/search/JobContext.h"
#include "triage/list/History.h"

namespace lanefuzz {

class CampaignObserver {
public:
  virtual ~CampaignObserver() = default;
  /// Several times a second. \p Findings counts those that have been announced.
  virtual void onProgress(const CampaignState &State, absl::Duration Elapsed,
                          size_t Findings) = 0;
  /// A finding that is new, confirmed and safely stored.
  virtual void onFinding(const Entry &Found) = 0;
  virtual void onWarning(const std::string &Message) = 0;
  /// Once, after the last job has ended.
  virtual void onEnd(const CampaignState &State, const RunRecord &Run) = 0;
};

/// Where jobs run.
class JobLauncher {
public:
  struct Message {
    JobEvent Event;
    std::string Text;
    /// Which job, for one that ended or died.
    unsigned Job = 0;
    /// What one that died was at, and its stack.
    std::string Input, Stack;
  };

  virtual ~JobLauncher() = default;
  /// Fills in how \p Context sends events.
  virtual void start(JobContext Context) = 0;
  /// Waits a moment for news. The end of a job comes after all that it sent.
  virtual std::vector<Message> receive() = 0;
  virtual void stopAll() = 0;
};

/// Fuzzes until a limit is reached or a stop is requested.
absl::Status runCampaign(const Ledger &Store, const CampaignOptions &Options,
                         JobLauncher &Launcher, CampaignObserver &Observer,
                         const Clock &Time);

} // namespace lanefuzz

#endif
