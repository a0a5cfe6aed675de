// What a campaign shares with its jobs.

#ifndef LANEFUZZ_FUZZERS_SEARCH_JOBCONTEXT_H
#define LANEFUZZ_FUZZERS_SEARCH_JOBCONTEXT_H

#include "fuzzers/search/FeatureSet.h"
#include "fuzzers/search/Focus.h"
#include "fuzzers/search/LastWords.h"
#include "fuzzers/search/Leads.h"
#include "fuzzers/search/Schedule.h"
#include "fuzzers/search/TypeTally.h"
#include "fuzzers/search/sources/Sweep.h"
#include "mutators/Aim.h"
#include "mutators/Mutator.h"
#include "triage/Triager.h"
#include "triage/list/KnownBugs.h"
#include "triage/list/OperationGrid.h"
#include "llvm/Support/xxhash.h"

namespace lanefuzz {

/// One of LLVM's tests.
struct TestFile {
  std::string Path;
  /// What records of runs know it by.
  std::string Key;
};

struct CampaignOptions {
  Configurations Configs;
  absl::Duration Time = absl::InfiniteDuration();
  uint64_t Runs = UINT64_MAX;
  unsigned Jobs = 1;
  uint64_t Seed = 0;
  std::string Batch;
  ToolchainOptions Judging;
  Schedule Sources;
  /// Whether code is run.
  bool Executes = false;
  Feedback Signals;
  /// What every input must hold.
  Aim Wanted;
  /// Whether every input must be like compiled C, as the campaign is for the
  /// users of one chip.
  bool KeepsToC = false;
  /// The operations to write most, by the names that buildNamed() takes.
  std::vector<std::string> Favoured;
  /// The patch, if there is one.
  std::optional<Focus> Change;
  /// The functions that hold it in the linked LLVM.
  std::vector<std::string> Hosts;
  /// Whether failures that meet none of its changes can be left out.
  bool WatchesTellAll = false;
  /// If there are any, and there is no patch, these take the place of the seeds
  /// and the stored corpus.
  std::vector<Input> Starts;
  /// Those of them with the shape that the user gave, which mutants go back to.
  std::vector<Input> Centres;
  /// Inputs that have been seen to fail, and are recorded first.
  std::vector<Input> Failures;
  /// The shapes that the patch seems to look for.
  std::vector<Sketch> Sketches;
  /// In the order in which they are taken.
  std::vector<TestFile> Tests;
  std::vector<SweepLane> Sweep;
  bool UseSeeds = true;
  bool Steer = true;
  /// Whether the first compile of a program may reuse the passes of others.
  bool KeepsPasses = true;
  /// Whether to reduce findings.
  bool Triage = true;
  TriageOptions Triaging;
  KnownBugs Known;

  llvm::ArrayRef<Watch> watches() const {
    return Judging.Compiles.Hooks.Watches;
  }

  /// Empty without a patch.
  const Focus &focus() const {
    static const Focus None;
    return Change ? *Change : None;
  }
};

/// What all jobs count and learn together. Starts as zero bytes.
struct CampaignState {
  using Counter = std::atomic<uint64_t>;
  /// Inputs that jobs have set out to run, and that they have run.
  Counter Started, Runs;
  /// The inputs that were not stored ones, and their instructions.
  Counter Written, Instructions;
  Counter Unsupported;
  /// Inputs that met a bug which was in the ledger already.
  Counter KnownHits;
  /// Inputs that passed the limit on time, but ended given more.
  Counter Slow;
  Counter CorpusSize;
  /// Failures that were left alone, as the patch cannot have caused them.
  Counter Unrelated;

  /// Failing inputs that this run has left in pending/.
  Counter Unexamined;
  Counter CannotTell;
  Counter Executed;
  /// Those that were not, by Cause.
  std::array<Counter, namesOf(Cause()).size()> Declined;
  /// The CPU time of LLVM's passes, in the jobs that have ended.
  Counter CodegenMilliseconds;
  /// The time that those jobs spent on failing inputs.
  Counter TriageMilliseconds;
  /// An error has ended the campaign.
  std::atomic<bool> Failed;

  SweepState Sweep;
  Counter TestsTaken;
  /// Hashes of the functions that have been taken from them.
  FeatureSet TestShapes;
  /// The rewrites that any compile has fired.
  Counter Rewrites;

  /// The same for the programs that were executed and were right, and all their
  /// features.
  Counter RewritesExecuted;
  FeatureSet FeaturesExecuted;
  /// For each watch, the inputs that it was seen in.
  struct Sightings {
    Counter Built, Executed;
  };
  std::array<Sightings, MaxWatches> Watched;
  /// The inputs that met any change of the patch, and the commonest types of
  /// those that were executed.
  Sightings Changed;
  TypeTally ChangedTypes;
  void noteChangeExecuted(llvm::Type *Main) {
    ++Changed.Executed;
    ChangedTypes.add(Main);
  }
  void countWatches(llvm::ArrayRef<uint32_t> Seen, Counter Sightings::*Which) {
    for (const uint32_t Each : Seen)
      if (Each >= FirstWatchFeature)
        ++(Watched[Each - FirstWatchFeature].*Which);
  }

  FeatureSet Features;
  /// The edges of the focus that any compile has taken.
  FeatureSet Reached;
  Leads Rare;
  OperationGrid Operations;
  /// By mutation, and by source.
  YieldTable Yields;
  std::array<Yield, namesOf(SourceKind()).size()> SourceYields;
  Steering Steer;
};

/// What a job tells the campaign, with the id of a finding or a text.
enum class JobEvent : uint8_t {
  Hit,
  /// A finding has been triaged as far as it will be.
  Ready,
  Regression,
  /// The reproducer of a finding compiles, or fails, with no hit to count.
  Passed,
  StillFails,

  /// The functions of the test file with this key have been judged, or it has
  /// none that can be.
  TestSwept,
  TestUnusable,
  /// A stored input cannot be read.
  Unreadable,
  Warning,
  Error,
  /// These come from the launcher: a job ended by itself, or died as the text
  /// says.
  Ended,
  Died,
};

struct JobContext {
  const Ledger &Store;
  const CampaignOptions &Options;
  CampaignState &State;
  const Clock &Time;
  Deadline End;
  unsigned Index;
  uint64_t Seed;
  std::function<void(JobEvent, llvm::StringRef)> Send;
  /// May be null.
  LastWords *Trail = nullptr;

  /// Says which input the job is at, in case it dies.
  void turnTo(llvm::StringRef Bytes) const {
    if (Trail)
      Trail->setInput(Bytes);
  }

  /// Ends the campaign if \p Status is an error, such as a full disk. Returns
  /// whether it is not.
  bool require(const absl::Status &Status) const {
    if (!Status.ok()) {
      State.Failed = true;
      Send(JobEvent::Error, messageOf(Status));
    }
    return Status.ok();
  }

  /// Whether this job is the one to deal with the finding \p Id of an earlier
  /// run.
  bool owns(llvm::StringRef Id) const {
    return llvm::xxh3_64bits(Id) % Options.Jobs == Index;
  }
};

} // namespace lanefuzz

#endif
