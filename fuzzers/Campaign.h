// Runs fuzzing jobs on one work directory, and gathers what they report.

#ifndef LANEFUZZ_FUZZERS_CAMPAIGN_H
#define LANEFUZZ_FUZZERS_CAMPAIGN_H

#include "codegen/Sandbox.h"
#include "mutators/Mutator.h"
#include "triage/History.h"
#include "triage/Llc.h"

#include "absl/time/time.h"
#include "fuzzers/FeatureSet.h"
#include "oracles/Judge.h"
#include "triage/Tried.h"

#include <atomic>

namespace lanefuzz {

struct CampaignOptions {
  Configurations Configs;
  absl::Duration Time = absl::InfiniteDuration();
  uint64_t Runs = UINT64_MAX;
  unsigned Jobs = 1;
  uint64_t Seed = 0;
  std::string Batch;
  JudgeOptions Judging;
  /// The part of the time for running code, from 0 to 1.
  double ExecutionShare = 0;
  Feedback Signals;
  bool UseSeeds = true;
  bool Steer = true;
  /// Without them, every mutant goes through all passes and all checks.
  bool Shortcuts = true;
  /// Whether to reduce findings.
  bool Triage = true;
  std::optional<Llc> Baseline;
  KnownBugs Known;
};

/// What all jobs count and learn together. Starts as zero bytes.
struct CampaignState {
  using Counter = std::atomic<uint64_t>;
  /// Inputs that jobs have set out to run, and that they have run.
  Counter Started, Runs;
  Counter Instructions;
  Counter Unsupported;
  /// Inputs that met a bug which was in the ledger already.
  Counter KnownHits;
  /// Inputs that passed the limit on time, but ended given more.
  Counter Slow;
  Counter CorpusSize;

  Counter CannotTell;
  Counter Executed;
  /// The CPU time of LLVM's passes, in the jobs that have ended.
  Counter CodegenMilliseconds;
  FeatureSet Features;
  Tried Operations;
  YieldTable Yields;
  Steering Steer;
};

class CampaignObserver {
public:
  virtual ~CampaignObserver() = default;
  /// Several times a second. \p Findings counts those that have been announced.
  virtual void onProgress(const CampaignState &State, absl::Duration Elapsed,
                          size_t Findings) = 0;
  /// A finding that is new, confirmed and safely stored.
  virtual void onFinding(const Finding &Record,
                         const std::string &Reproducer) = 0;
  virtual void onWarning(const std::string &Message) = 0;
  /// Once, after the last job has ended.
  virtual void onEnd(const CampaignState &State, const RunRecord &Run) = 0;
};

/// Fuzzes until a limit is reached or a stop is requested.
absl::Status runCampaign(const Ledger &Book, const CampaignOptions &Options,
                         CampaignObserver &Observer);

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_CAMPAIGN_H
