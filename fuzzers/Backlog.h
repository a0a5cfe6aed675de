// Failing inputs that wait for time to judge them. They are files, so the next
// run takes up what this one leaves.

#ifndef LANEFUZZ_FUZZERS_BACKLOG_H
#define LANEFUZZ_FUZZERS_BACKLOG_H

#include "fuzzers/JobContext.h"

#include <deque>

namespace lanefuzz {

class Backlog {
public:
  /// Takes this job's share of what earlier runs have left.
  explicit Backlog(const JobContext &Context);

  /// Only counts \p In if too many wait already.
  void add(const Input &In);
  bool isEmpty() const { return Paths.empty(); }
  /// Gives the oldest to \p Judge, and removes it unless a stop came first.
  void takeNext(llvm::function_ref<void(const Input &)> Judge);

private:
  const JobContext Context;
  std::deque<std::string> Paths;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_BACKLOG_H
