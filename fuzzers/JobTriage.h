// What a job does with failing inputs, within a share of its time.

#ifndef LANEFUZZ_FUZZERS_JOBTRIAGE_H
#define LANEFUZZ_FUZZERS_JOBTRIAGE_H

#include "fuzzers/JobContext.h"

#include <deque>

namespace lanefuzz {

class JobTriage {
public:
  /// A harmless input compiles, given more time or a cleaner process.
  enum class Outcome : uint8_t { New, Known, NoBug, Harmless };

  /// See Job for the toolchains.
  JobTriage(const JobContext &Context, const Toolchain &Fast,
            const Toolchain &Clean, const Toolchain &Subject);

  /// Counts or records an input whose fast compile gave \p First. A stored
  /// input used to pass, so its failure always gets the closest look.
  Outcome handle(const Input &In, const Diagnosis &First, bool IsStored);
  /// Records it if its signature is new, and counts nothing otherwise.
  void handleIfNew(const Input &In, const Diagnosis &First);
  /// For a failure that the subject itself has shown: a miscompile, or anything
  /// from the llc that the user named.
  Outcome handleSubjectFailure(Failure Seen, bool IsStored = false);

  /// Reduces findings while triage is within its share, or the deadline is
  /// near. If \p IsLastCall, it works through all for which there is time.
  void catchUp(bool IsLastCall);

  absl::Duration timeSpent() const { return Spent; }

private:
  /// A signature that is in the ledger, or that this job has met.
  struct Sighting {
    /// A clean compile has shown it to this job, and llc too unless the finding
    /// is unconfirmed. Until then no hit counts, so none can reopen it.
    bool Verified = false;
    bool Confirmed = false;
    unsigned Hits = 0;
  };

  bool isWithinShare() const;
  bool hasTimeForLimit() const;
  bool samplesForVariant(const Sighting &Seen) const;
  bool deservesCloseLook(const Sighting &Seen, bool IsStored) const;
  void makeRoomFor(Verdict Kind);
  Outcome count(llvm::StringRef Signature);
  Outcome record(const Failure &Seen, bool NeedsLlc);
  void enqueue(const Finding &Record);

  const JobContext Context;
  const Toolchain Fast, Clean, Subject;
  Triager Triage;
  llvm::StringMap<Sighting> Signatures;
  std::deque<std::string> Unreduced;
  /// Findings of earlier runs that the tested llc has yet to be asked about.
  std::vector<Finding> Untested;
  const absl::Time Start;
  absl::Duration Spent;
  /// The part of that for inputs that met a limit, and those that wait for
  /// more, by signature.
  absl::Duration SpentOnLimits;
  llvm::StringMap<std::pair<Input, Diagnosis>> Postponed;
  absl::Duration TypicalReduction = absl::Milliseconds(700);
};

} // namespace lanefuzz

#endif
