#include "fuzzers/JobTriage.h"

#include "support/Process.h"

#include "absl/time/clock.h"
#include "oracles/Evidence.h"
#include "oracles/Miscompile.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace lanefuzz {

JobTriage::JobTriage(const JobContext &Context, Judge &Scout, Judge &Court)
    : Context(Context), Scout(Scout), Court(Court),
      Triage(Context.Book, Court, Context.Options.Baseline),
      Start(absl::Now()) {
  for (const Finding &Record : Context.Book.findings()) {
    Signatures[Record.Signature].Confirmed = Record.isConfirmed();
    // An earlier run ran out of time for these.
    if (Record.Reduced.empty() && Context.Options.Triage &&
        xxh3_64bits(Record.Id) % Context.Options.Jobs == Context.Index)
      enqueue(Record);
  }
}

bool JobTriage::isWithinShare() const {
  constexpr double Share = 0.35;
  return Spent <= Share * (absl::Now() - Start);
}

/// Another input may reproduce with llc where the first did not, or be a
/// regression behind an old signature. Ever fewer hits are sampled for that.
bool JobTriage::deservesSecondLook(const Sighting &Seen) const {
  if (Seen.Confirmed && !Triage.hasBaseline())
    return false;
  return Seen.Hits <= 2 ||
         (Seen.Hits % (Seen.Hits < 64 ? 4 : 16) == 0 && isWithinShare());
}

/// An endless compile fills its whole memory limit, in llc too. That should not
/// come on top of what our idle workers hold.
void JobTriage::makeRoomFor(Verdict Kind) {
  if (!isEndless(Kind))
    return;
  Scout.sandbox().dismissWorker();
  Court.sandbox().dismissWorker();
}

void JobTriage::enqueue(const Finding &Record) {
  // What runs into a limit takes twenty times longer to reduce, so it waits.
  if (!Context.Options.Triage)
    Context.send(JobEvent::Ready, Record.Id);
  else if (!is_contained(Unreduced, Record.Id))
    Unreduced.insert(Evidence(Record.Log).metLimit() ? Unreduced.end()
                                                     : Unreduced.begin(),
                     Record.Id);
}

JobTriage::Outcome JobTriage::record(const Failure &Seen) {
  const std::string Id = findingId(Seen.Found.Signature);
  makeRoomFor(Seen.Found.Kind);
  const absl::StatusOr<bool> IsNew = Triage.record(Seen);
  Context.require(IsNew.status());
  absl::StatusOr<Finding> Record = Context.Book.find(Id);
  if (!Record.ok())
    return Outcome::NoBug;
  Context.send(JobEvent::Hit, Id);
  Signatures[Seen.Found.Signature].Confirmed = Record->isConfirmed();
  if (*IsNew)
    enqueue(*Record);
  if (Triage.hasBaseline()) {
    const absl::StatusOr<StringRef> Word = Triage.compareWithBaseline(Seen);
    Context.require(Word.status());
    Context.State.CannotTell += *Word == baseline::CannotTell;
    if (*Word == baseline::Regression) {
      Context.send(JobEvent::Regression, Id);
      if (Record->Baseline != baseline::Regression)
        enqueue(*Record);
    }
  }
  return *IsNew ? Outcome::New : Outcome::Known;
}

JobTriage::Outcome JobTriage::countKnown(StringRef Signature) {
  ++Context.State.KnownHits;
  Context.send(JobEvent::Hit, findingId(Signature));
  return Outcome::Known;
}

JobTriage::Outcome JobTriage::handleMiscompile(Failure Seen) {
  // Only a reduction can tell for sure, and that takes seconds. A sample gets
  // one, since a common operation may have a second bug.
  for (auto &[Signature, Known] : Signatures) {
    if (!mayBeMiscompile(Seen.P, Signature))
      continue;
    ++Known.Hits;
    const bool IsSampled =
        Known.Hits >= 8 && isPowerOf2_32(Known.Hits) && isWithinShare();
    if (!IsSampled && !deservesSecondLook(Known))
      return countKnown(Signature);
  }
  const absl::Time Began = absl::Now();
  const bool Finished =
      Seen.reduce(Court, std::min(Began + absl::Seconds(30),
                                  Context.Deadline + absl::Seconds(2)));
  const Outcome Result = Finished ? record(Seen) : Outcome::NoBug;
  Spent += absl::Now() - Began;
  return Result;
}

JobTriage::Outcome JobTriage::handle(const Input &In, const Diagnosis &First,
                                     bool IsStored) {
  if (auto Known = Signatures.find(First.Signature);
      Known != Signatures.end()) {
    ++Known->second.Hits;
    if (!deservesSecondLook(Known->second) &&
        !(IsStored && Triage.hasBaseline()))
      return countKnown(First.Signature);
  }
  const absl::Time Began = absl::Now();
  // First may have been reached in a hurry, which matters little to a limit.
  const bool MetLimit = Evidence(First.Log).metLimit();
  Diagnosis Found = MetLimit || !First.isFinding() ? Court.review(In, First)
                                                   : Court.judge(In);
  Outcome Result = Outcome::NoBug;
  if (Found.Kind == Verdict::Unsupported) {
    ++Context.State.Unsupported;
  } else if (Found.Kind == Verdict::Ok && !Found.Interrupted) {
    Context.State.Slow += MetLimit;
    Result = Outcome::Harmless;
    // An earlier crash may have damaged the scout.
    Scout.sandbox().dismissWorker();
  } else if (absl::StatusOr<Program> Parsed =
                 Found.isFinding() && !Found.Interrupted ? Program::parse(In)
                                                         : failure("no bug");
             Parsed.ok()) {
    Result = record({std::move(*Parsed), std::move(Found)});
    Context.State.KnownHits += Result == Outcome::Known;
  }
  Spent += absl::Now() - Began;
  return Result;
}

void JobTriage::handleIfNew(const Input &In, const Diagnosis &First) {
  if (!Signatures.contains(First.Signature))
    handle(In, First, /*IsStored=*/false);
}

void JobTriage::refineSome(bool IsLastCall) {
  constexpr absl::Duration MaxReduction = absl::Seconds(30),
                           Grace = absl::Seconds(2);
  while (!Unreduced.empty() && !stopRequested()) {
    const absl::Time Began = absl::Now();
    const bool IsUrgent =
        Context.Deadline - Began < TypicalReduction * Unreduced.size();
    if (Began >= Context.Deadline + Grace / 2 ||
        !(IsLastCall || IsUrgent || isWithinShare()))
      return;
    if (const absl::StatusOr<Finding> Record =
            Context.Book.find(Unreduced.front());
        Record.ok())
      makeRoomFor(parseVerdict(Record->Verdict).value_or(Verdict::Ok));
    const absl::StatusOr<bool> Done =
        Triage.refine(Unreduced.front(),
                      std::min(Began + MaxReduction, Context.Deadline + Grace));
    Context.require(Done.status());
    if (*Done)
      Context.send(JobEvent::Ready, Unreduced.front());
    Unreduced.pop_front();
    Spent += absl::Now() - Began;
    TypicalReduction += (absl::Now() - Began - TypicalReduction) / 8;
  }
}

} // namespace lanefuzz
