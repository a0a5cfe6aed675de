// Feeds a job its share of the stored inputs and the seeds, which libFuzzer
// must run before it can mutate them.

#ifndef LANEFUZZ_FUZZERS_REPLAY_H
#define LANEFUZZ_FUZZERS_REPLAY_H

#include "fuzzers/JobContext.h"

namespace lanefuzz {

class Replay {
public:
  struct Item {
    Input In;
    /// Its file, or which built-in seed it is.
    std::string Path;
  };

  /// \p Tools are for reading inputs safely.
  Replay(const JobContext &Context, const Toolchain &Tools);

  /// The next stored input, or nothing if it is a mutant's turn. Replay has the
  /// first seconds, and then half of the time, so that a large corpus does not
  /// hold up the fuzzing. With a baseline, it starts with the findings.
  std::optional<Item> next();

private:
  bool isWanted(const Input &In) const;

  JobContext Context;
  Toolchain Tools;
  /// Taken from the back.
  std::vector<std::string> Paths;
  std::vector<Input> Seeds;
  Deadline SharesFrom;
  bool HadLastTurn = true;
  absl::Time LastAsked = Context.Time.now();
  /// How much more of the shared time replay has had than the mutants.
  absl::Duration Lead;
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_REPLAY_H
