// Runs each job in a process of its own, under libFuzzer.

#ifndef LANEFUZZ_FUZZERS_FORKEDJOBS_H
#define LANEFUZZ_FUZZERS_FORKEDJOBS_H

#include "fuzzers/Campaign.h"

#include <map>
#include <sys/types.h>

namespace lanefuzz {

class ForkedJobs : public JobLauncher {
public:
  ForkedJobs();
  ~ForkedJobs() override;

  void start(JobContext Context) override;
  std::vector<Message> receive() override;
  void stopAll() override;

private:
  /// Each packet is a JobEvent and its text.
  std::array<int, 2> Sockets = {};
  struct Running {
    unsigned Index;
    std::shared_ptr<Shared<LastWords>> Trail;
  };
  std::map<pid_t, Running> Jobs;
};

} // namespace lanefuzz

#endif
