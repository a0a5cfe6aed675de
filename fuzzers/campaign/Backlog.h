// Failing inputs that wait for time to judge them. They are files, so the next
// run takes up what this one leaves.

#ifndef LANEFUZZ_FUZZERS_CAMPAIGN_BACKLOG_H
#define LANEFUZZ_FUZZERS_CAMPAIGN_BACKLOG_H

#include "fuzzers/search/JobContext.h"

#include <map>

namespace lanefuzz {

class Backlog {
public:
  /// Takes this job's share of what earlier runs have left.
  explicit Backlog(const JobContext &Context);

  /// Keeps only the first few with one \p Likeness, and takes each after all
  /// that are less like others.
  void add(const Input &In, llvm::StringRef Likeness = "",
           bool IsWrongCode = false);
  bool isEmpty() const { return Paths.empty(); }
  bool hasNewWrongCode() const {
    return !isEmpty() && Paths.begin()->first == 0;
  }
  /// Gives the first to \p Judge, and removes it unless a stop came first or it
  /// is added again. It then waits for the next run.
  void takeNext(llvm::function_ref<void(const Input &)> Judge);

private:
  const JobContext Context;
  struct File {
    std::string Path;
    bool IsOfThisRun;
  };
  /// By rank.
  std::multimap<unsigned, File> Paths;
  llvm::StringMap<unsigned> Alike;
  /// The input that is being judged.
  std::string Current;
  bool Judging = false;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_CAMPAIGN_BACKLOG_H
