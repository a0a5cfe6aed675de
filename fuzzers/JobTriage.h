// What a job does with failing inputs, within a share of its time.

#ifndef LANEFUZZ_FUZZERS_JOBTRIAGE_H
#define LANEFUZZ_FUZZERS_JOBTRIAGE_H

#include "fuzzers/Backlog.h"

#include <deque>

namespace lanefuzz {

class JobTriage {
public:
  /// A harmless input compiles, given more time or a cleaner process.
  enum class Outcome : uint8_t { New, Known, NoBug, Harmless };

  /// See Job for the toolchains.
  JobTriage(const JobContext &Context, const Toolchain &Fast,
            const Toolchain &Clean);

  /// Counts or records \p P, whose fast compile with the flags of \p In gave \p
  /// First. A stored input used to pass, so its failure always gets the closest
  /// look.
  Outcome handle(const Input &In, const Program &P, const Diagnosis &First,
                 bool IsStored);
  /// Records it if no known bug explains it, and counts nothing otherwise.
  void handleIfNew(const Input &In, const Program &P, const Diagnosis &First);
  /// For a failure that the subject itself has shown: a miscompile, or anything
  /// from the llc that the user named.
  Outcome handleSubjectFailure(Failure Seen, bool IsStored = false);

  /// For \p P, which went wrong as \p First says when it was run with \p Tried.
  Outcome handleWrongCode(const Program &P, const Diagnosis &First,
                          const Effort &Tried, bool IsStored);

  /// Reduces findings while triage is within its share, or the deadline is
  /// near. If \p IsLastCall, it works through all for which there is time.
  void catchUp(bool IsLastCall);

  absl::Duration timeSpent() const { return Spent; }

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
    std::set<std::string> Company;
    /// For wrong code, the rewrites and instructions of every such input.
    std::optional<std::vector<uint32_t>> Common;
  };

  void remember(const Finding &Record, bool IsVerified);
  /// The bug that a failure of \p P with \p Signature probably is, or null.
  Sighting *guessBug(llvm::StringRef Signature, const Program &P);
  Sighting *guessWrongCode(llvm::ArrayRef<uint32_t> Features);
  bool isWithinShare() const;
  bool hasSpareTime() const;
  bool hasTimeForLimit() const;
  bool samplesForVariant(const Sighting &Seen) const;
  bool deservesCloseLook(const Sighting &Seen, bool IsStored) const;
  void makeRoomFor(Verdict Kind);
  Outcome count(const Sighting &Seen);
  Outcome examine(const Input &In, bool MayRun);
  Outcome record(Failure Seen);
  void enqueue(const Finding &Record);
  void refineNext();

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
  Backlog Waiting;
  const absl::Time Start;
  absl::Duration Spent;
  /// The part of that for inputs that met a limit.
  absl::Duration SpentOnLimits;
  /// And the part for reducing wrong code.
  absl::Duration SpentOnWrongCode;
  /// And that for wrong code that looked like a known bug's.
  absl::Duration SpentOnGuesses;
  absl::Duration TypicalReduction = absl::Milliseconds(700);
};

} // namespace lanefuzz

#endif // LANEFUZZ_FUZZERS_JOBTRIAGE_H
