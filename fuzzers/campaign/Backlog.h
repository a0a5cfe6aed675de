// Failing inputs that wait for time to judge them. They are files, so the next
// run takes up what this one leaves.

#ifndef LANEFUZZ_FUZZERS_CAMPAIGN_BACKLOG_H
#define LANEFUZZ_FUZZERS_CAMPAIGN_BACKLOG_H

#include "fuzzers/search/JobContext.h"

#include <deque>

namespace lanefuzz {

class Backlog {
public:
  /// Takes this job's share of what earlier runs have left.
  explicit Backlog(const JobContext &Context);

  void add(const Input &In);
  bool isEmpty() const { return Paths.empty(); }
  /// Gives the oldest to \p Judge, and removes it unless a stop came first or
  /// it
  /// is added again. It then waits for the next run.
  void takeNext(llvm::function_ref<void(const Input &)> Judge);

private:
  const JobContext Context;
  std::deque<std::string> Paths;
  /// So many at the end are from this run.
  size_t Added = 0;
  /// The input that is being judged.
  std::string Current;
  bool Judging = false;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_CAMPAIGN_BACKLOG_H
