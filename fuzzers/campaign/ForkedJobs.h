// Runs each job in a process of its own.

#ifndef LANEFUZZ_FUZZERS_CAMPAIGN_FORKEDJOBS_H
#define LANEFUZZ_FUZZERS_CAMPAIGN_FORKEDJOBS_H

#include "fuzzers/campaign/Campaign.h"
#include "support/Children.h"

#include <map>

namespace lanefuzz {

class ForkedJobs : public JobLauncher {
public:
  void start(JobContext Context) override;
  std::vector<Message> receive() override;
  void stopAll() override { Jobs.stopAll(); }

private:
  Children Jobs;
  /// By the index of a job.
  std::map<size_t, std::unique_ptr<Shared<LastWords>>> Trails;
};

} // namespace lanefuzz

#endif
