// What a job does with failing inputs, within a share of its time.

#ifndef LANEFUZZ_FUZZERS_CAMPAIGN_JOBTRIAGE_H
#define LANEFUZZ_FUZZERS_CAMPAIGN_JOBTRIAGE_H

#include "fuzzers/campaign/Backlog.h"
#include "fuzzers/campaign/TriageBudget.h"
#include "fuzzers/search/Search.h"

#include <deque>

namespace lanefuzz {

class JobTriage : public FailureHandler {
public:
  /// See runJob() for the toolchains.
  JobTriage(const JobContext &Context, const Toolchain &Fast,
            const Toolchain &Clean);

  Novelty handle(const Program &P, const Diagnosis &First,
                 bool IsStored) override;
  void handleIfNew(const Program &P, const Diagnosis &First) override;

  /// Reduces findings while triage is within its share, or the deadline is
  /// near. If \p IsLastCall, it works through all for which there is time.
  void catchUp(bool IsLastCall);

  absl::Duration timeSpent() const override { return Budget.spent(); }

private:
  /// A bug that is in the ledger.
  struct Sighting {
    std::string Id;
    /// A clean compile has shown it to this job, and llc too unless the finding
    /// is unconfirmed. Until then no hit counts, so none can reopen it.
    bool Verified = false;
    bool Confirmed = false;
    unsigned Hits = 0, Guesses = 0;
    /// For a bug of several operations, those of the inputs that were shown to
    /// be it.
    std::set<std::string> SeenWith;
    /// For wrong code, the rewrites and instructions of every such input.
    std::optional<std::vector<uint32_t>> Common;
  };

  Novelty handleWrongCode(const Program &P, const Diagnosis &First,
                          bool IsStored);
  void remember(const Finding &Record, bool IsVerified);
  /// The bug that a failure of \p P with \p Signature probably is, or null.
  Sighting *guessBug(llvm::StringRef Signature, const Program &P);
  Sighting *guessWrongCode(llvm::ArrayRef<uint32_t> Features);
  bool samplesForVariant(const Sighting &Seen) const;
  bool deservesCloseLook(const Sighting &Seen, bool IsStored) const;
  /// Leaves \p In, which is \p P, for when there is time.
  Novelty postpone(const Program &P, const Input &In, const Diagnosis &First);
  void makeRoomFor(Verdict Kind);
  Novelty count(const Sighting &Seen);
  Novelty examine(const Input &In, bool MayRun);
  Novelty record(Failure Seen);
  void enqueue(const Finding &Record);
  void refineNext();
  void followOlderFindings();

  const JobContext Context;
  const Toolchain Fast, Clean;
  Triager Triage;
  /// By key.
  std::map<std::string, Sighting> Bugs;
  /// How often each kind of excuse has been met.
  llvm::StringMap<unsigned> Excuses;
  std::deque<std::string> Unreduced;
  /// So many at its front are wrong code.
  size_t UnreducedWrong = 0;
  /// Findings of earlier runs that the tested llc has yet to be asked about.
  std::vector<Finding> Untested;
  /// And those that were last seen on another build of LLVM.
  std::vector<Finding> Unfollowed;
  /// This job's share of CampaignOptions::Failures that it has yet to record.
  std::vector<Input> Given;
  Backlog Waiting;
  TriageBudget Budget;
  /// Of the failures to compile that have been looked at.
  llvm::StringSet<> Signatures;
  /// The likenesses of the wrong code that has been.
  llvm::StringSet<> WrongOperations;
  absl::Duration TypicalReduction = absl::Milliseconds(700);
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_CAMPAIGN_JOBTRIAGE_H
