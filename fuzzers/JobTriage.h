// What a job does with failing inputs, within a share of its time.

#ifndef LANEFUZZ_FUZZERS_JOBTRIAGE_H
#define LANEFUZZ_FUZZERS_JOBTRIAGE_H

#include "fuzzers/Job.h"
#include "triage/Triager.h"

#include <deque>

namespace lanefuzz {

class JobTriage {
public:
  /// A harmless input compiles, given more time or a cleaner process.
  enum class Outcome : uint8_t { New, Known, NoBug, Harmless };

  JobTriage(const JobContext &Context, Judge &Scout, Judge &Court);

  /// Counts or records an input whose first compile gave \p First. A stored
  /// input used to pass, so its failure always gets the closest look.
  Outcome handle(const Input &In, const Diagnosis &First, bool IsStored);
  /// Records it if its signature is new, and counts nothing otherwise.
  void handleIfNew(const Input &In, const Diagnosis &First);

  Outcome handleMiscompile(Failure Seen);

  /// Reduces findings while triage is within its share, or the deadline is
  /// near. If \p IsLastCall, it works through all for which there is time.
  void refineSome(bool IsLastCall);

private:
  struct Sighting {
    bool Confirmed = false;
    /// In this job.
    unsigned Hits = 0;
  };

  bool isWithinShare() const;
  bool deservesSecondLook(const Sighting &Seen) const;
  void makeRoomFor(Verdict Kind);
  Outcome countKnown(llvm::StringRef Signature);
  Outcome record(const Failure &Seen);
  void enqueue(const Finding &Record);

  JobContext Context;
  Judge &Scout, &Court;
  Triager Triage;
  llvm::StringMap<Sighting> Signatures;
  std::deque<std::string> Unreduced;
  const absl::Time Start;
  absl::Duration Spent;
  absl::Duration TypicalReduction = absl::Milliseconds(700);
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_JOBTRIAGE_H
