#include "fuzzers/JobTriage.h"

#include "oracles/Evidence.h"
#include "oracles/Operations.h"
#include "support/Process.h"
#include "triage/Retest.h"

using namespace llvm;

namespace lanefuzz {

/// The part of the time that triage may take.
constexpr double Share = 1.0 / 3;
constexpr absl::Duration MaxReduction = absl::Seconds(30);
/// How long a reduction may go on after the end of the campaign.
constexpr absl::Duration Grace = absl::Seconds(2);

JobTriage::JobTriage(const JobContext &Context, const Toolchain &Fast,
                     const Toolchain &Clean, const Toolchain &Subject)
    : Context(Context), Fast(Fast), Clean(Clean), Subject(Subject),
      Triage(Context.Store, Clean, Context.Options.Triaging),
      Start(Context.Time.now()) {
  for (const Finding &Record : Context.Store.findings()) {
    Signatures[Record.Signature].Confirmed |= Record.isConfirmed();
    if (!Context.owns(Record.Id))
      continue;
    // An earlier run ran out of time for these.
    if (Record.needsRefining() && Context.Options.Triage)
      enqueue(Record);
    if (Context.Options.Triaging.TestsLlc)
      Untested.push_back(Record);
  }
}

bool JobTriage::isWithinShare() const {
  return Spent <= Share * (Context.Time.now() - Start);
}

/// It takes many seconds to tell a hang from slowness.
bool JobTriage::hasTimeForLimit() const {
  return SpentOnLimits <= Share / 6 * (Context.Time.now() - Start);
}

/// One signature may hide a second bug. New findings come first.
bool JobTriage::samplesForVariant(const Sighting &Seen) const {
  return Context.Options.Triage && Unreduced.empty() &&
         isPowerOf2_32(Seen.Hits) &&
         Spent <= 0.9 * Share * (Context.Time.now() - Start);
}

/// Another input may reproduce where the first did not, or be a regression
/// behind an old signature. Ever fewer hits are sampled for that.
bool JobTriage::deservesCloseLook(const Sighting &Seen, bool IsStored) const {
  const bool HasBaseline = Context.Options.Triaging.Baseline != nullptr;
  if (Seen.Verified && Seen.Confirmed && !HasBaseline)
    return samplesForVariant(Seen);
  return (IsStored && (HasBaseline || !Seen.Verified)) || Seen.Hits <= 2 ||
         (Seen.Hits % (Seen.Hits < 64 ? 4 : 16) == 0 && isWithinShare());
}

/// An endless compile fills its whole memory limit, in llc too. That should not
/// come on top of what our idle workers hold.
void JobTriage::makeRoomFor(Verdict Kind) {
  if (!isEndless(Kind))
    return;
  Fast.Tested.startAfresh();
  Clean.Tested.startAfresh();
}

void JobTriage::enqueue(const Finding &Record) {
  // What runs into a limit takes twenty times longer to reduce, so it waits.
  if (!Context.Options.Triage)
    Context.Send(JobEvent::Ready, Record.Id);
  else if (!is_contained(Unreduced, Record.Id))
    Unreduced.insert(Evidence(Record.Log).metLimit() ? Unreduced.end()
                                                     : Unreduced.begin(),
                     Record.Id);
}

JobTriage::Outcome JobTriage::record(const Failure &Seen, bool NeedsLlc) {
  const std::string Id = findingId(Seen.Found.Signature);
  Sighting &Known = Signatures[Seen.Found.Signature];
  makeRoomFor(Seen.Found.Kind);
  const absl::StatusOr<Triager::Recorded> Result =
      Triage.record(Seen, NeedsLlc);
  const absl::StatusOr<Finding> Record = Context.Store.find(Id);
  if (!Context.require(Result.status()) ||
      *Result == Triager::Recorded::Dropped || !Record.ok())
    return Outcome::NoBug;
  Context.Send(JobEvent::Hit, Id);
  Known.Verified = true;
  Known.Confirmed = Record->isConfirmed();
  if (*Result == Triager::Recorded::New)
    enqueue(*Record);

  if (Context.Options.Triaging.Baseline) {
    const absl::StatusOr<BaselineResult> Compared =
        Triage.compareWithBaseline(Seen);
    if (!Context.require(Compared.status()))
      return Outcome::NoBug;
    Context.State.CannotTell += *Compared == BaselineResult::CannotTell;
    if (*Compared == BaselineResult::Regression) {
      Context.Send(JobEvent::Regression, Id);
      if (!Record->isRegression())
        enqueue(*Record);
    }
  }
  if (*Result == Triager::Recorded::Known &&
      (Seen.Found.isNamedByInput() ? Context.Options.Triage
                                   : samplesForVariant(Known))) {
    const auto Variant = Triage.keepVariant(
        {Seen.P.clone(), Seen.Found}, NeedsLlc,
        Clean.after(std::min(MaxReduction / 6, Context.End.left())));
    if (Context.require(Variant.status()) && *Variant)
      Context.Send(JobEvent::StillFails, **Variant);
  }
  Context.State.KnownHits += *Result == Triager::Recorded::Known;
  return *Result == Triager::Recorded::New ? Outcome::New : Outcome::Known;
}

JobTriage::Outcome JobTriage::count(StringRef Signature) {
  ++Context.State.KnownHits;
  if (Signatures[Signature].Verified)
    Context.Send(JobEvent::Hit, findingId(Signature));
  return Outcome::Known;
}

JobTriage::Outcome JobTriage::handleSubjectFailure(Failure Seen,
                                                   bool IsStored) {
  // Only a reduction can tell for sure which bug it is, and that takes seconds.
  // A sample gets one, since a common operation may have a second bug.
  const bool NeedsReduction = Seen.Found.isNamedByInput();
  for (auto &[Signature, Known] : Signatures) {
    if (NeedsReduction ? !mayReduceTo(Seen.P, Seen.Found, Signature)
                       : Signature != Seen.Found.Signature)
      continue;
    ++Known.Hits;
    const bool IsSampled = NeedsReduction && Known.Hits >= 8 &&
                           isPowerOf2_32(Known.Hits) && isWithinShare();
    if (!IsSampled && !deservesCloseLook(Known, IsStored))
      return count(Signature);
  }
  const absl::Time Began = Context.Time.now();
  const bool IsNamed =
      !NeedsReduction ||
      Seen.reduce(Subject, Subject.after(std::min(MaxReduction,
                                                  Context.End.left() + Grace)));
  const Outcome Result = IsNamed
                             ? record(Seen, Context.Options.Triaging.TestsLlc)
                             : Outcome::NoBug;
  Spent += Context.Time.now() - Began;
  return Result;
}

JobTriage::Outcome JobTriage::handle(const Input &In, const Diagnosis &First,
                                     bool IsStored) {
  if (const auto Known = Signatures.find(First.Signature);
      Known != Signatures.end()) {
    ++Known->second.Hits;
    if (!deservesCloseLook(Known->second, IsStored))
      return count(First.Signature);
  }

  const absl::Time Began = Context.Time.now();
  // First may be from a fast compile, which matters little to a limit.
  const bool MetLimit = Evidence(First.Log).metLimit();
  if (MetLimit && !IsStored && !hasTimeForLimit()) {
    Postponed.try_emplace(First.Signature, In, First);
    return Outcome::NoBug;
  }
  Diagnosis Found = MetLimit || !First.isFinding() ? review(Clean, In, First)
                                                   : judge(Clean, In);
  absl::StatusOr<Program> Parsed = Found.isFinding() && !Found.Interrupted
                                       ? Program::parse(In)
                                       : failure("no bug");
  Outcome Result = Outcome::NoBug;
  if (Found.Kind == Verdict::Unsupported) {
    ++Context.State.Unsupported;
  } else if (Found.passed()) {
    Context.State.Slow += MetLimit;
    Result = Outcome::Harmless;
    // An earlier crash may have damaged the fast worker.
    Fast.Tested.startAfresh();
  } else if (Parsed.ok()) {
    Result = record({Parsed->clone(), std::move(Found)}, /*NeedsLlc=*/false);
  }
  Spent += Context.Time.now() - Began;
  if (MetLimit)
    SpentOnLimits += Context.Time.now() - Began;

  // The tested llc may fail in a way of its own.
  if (Result == Outcome::NoBug && Parsed.ok() &&
      Context.Options.Triaging.TestsLlc)
    if (Diagnosis Own = judge(Subject, In); Own.isFinding() && !Own.Interrupted)
      return handleSubjectFailure({std::move(*Parsed), std::move(Own)},
                                  IsStored);
  return Result;
}

void JobTriage::handleIfNew(const Input &In, const Diagnosis &First) {
  if (!Signatures.contains(First.Signature))
    handle(In, First, /*IsStored=*/false);
}

void JobTriage::catchUp(bool IsLastCall) {
  for (; !Untested.empty() && !stopRequested(); Untested.pop_back())
    if (const RetestOutcome Now =
            retest(Untested.back(), Context.Store, Subject).Outcome;
        Now != RetestOutcome::CannotTell)
      Context.Send(Now == RetestOutcome::Passes ? JobEvent::Passed
                                                : JobEvent::StillFails,
                   Untested.back().Id);

  if (!Postponed.empty() && hasTimeForLimit() && !IsLastCall) {
    const auto [In, First] = std::move(Postponed.begin()->second);
    Postponed.erase(Postponed.begin());
    handle(In, First, /*IsStored=*/false);
  }

  while (!Unreduced.empty() && !stopRequested() && !Context.State.Failed) {
    const absl::Time Began = Context.Time.now();
    const absl::Duration Left = Context.End.left();
    const bool IsUrgent = Left < TypicalReduction * Unreduced.size();
    if (Left <= -Grace / 2 || !(IsLastCall || IsUrgent || isWithinShare()))
      return;
    const std::string Id = std::move(Unreduced.front());
    Unreduced.pop_front();
    const absl::StatusOr<Finding> Record = Context.Store.find(Id);
    if (!Record.ok())
      continue;
    makeRoomFor(Record->Kind);
    const absl::StatusOr<bool> Done =
        Triage.refine(Id, Clean.after(std::min(MaxReduction, Left + Grace)));
    if (Context.require(Done.status()) && *Done)
      Context.Send(JobEvent::Ready, Id);
    const absl::Duration Took = Context.Time.now() - Began;
    Spent += Took;
    TypicalReduction += (Took - TypicalReduction) / 8;
  }
}

} // namespace lanefuzz
