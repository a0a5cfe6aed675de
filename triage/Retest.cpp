#include "triage/Retest.h"

#include "oracles/Diagnose.h"
#include "oracles/SecondOpinion.h"
#include "targets/Machine.h"
#include "triage/Failure.h"

using namespace llvm;

namespace lanefuzz {

using enum RetestOutcome;

Diagnosis recordedFailure(const Finding &Record) {
  Diagnosis Recorded =
      Record.Kind == Verdict::Miscompile ? Diagnosis() : diagnose(Record.Log);
  Recorded.Kind = Record.Kind;
  return Recorded;
}

static Retested replayOnLlc(const Input &In, const Diagnosis &Recorded,
                            const Toolchain &Tools) {
  const absl::StatusOr<Program> P = readInput(Tools, In);
  if (!P.ok())
    return {CannotTell, messageOf(P.status())};
  const Opinion Now = askAbout(Tools, *P, Recorded);
  if (Now.fails())
    return {Now.confirms(Recorded) ? Fails : FailsDifferently,
            Now.Found->Title};
  return {Now.passes() ? Passes : CannotTell, Now.Reason};
}

static Retested replay(const Finding &Record, const std::string &Path,
                       const Toolchain &Tools) {
  const bool IsMiscompile = Record.Kind == Verdict::Miscompile;
  const Diagnosis Recorded = recordedFailure(Record);
  const absl::StatusOr<Input> In = loadInput(Path);
  if (In.ok() && !Tools.Tested.identity().Path.empty())
    return replayOnLlc(*In, Recorded, Tools);

  if (!Record.Llc.empty())
    return {CannotTell,
            "it is about " + Record.Llc + ", and `run --llc` retests it"};
  const absl::StatusOr<Failure> Now =
      In.ok() ? Failure::of(*In, Tools, IsMiscompile) : In.status();
  if (!Now.ok())
    return {CannotTell, messageOf(Now.status())};

  const Diagnosis &Found = Now->Found;
  if (Found.isFinding())
    return {Found.Signature == Record.Signature ? Fails : FailsDifferently,
            Found.Title};
  if (!Found.passed() || !Found.Declined.empty())
    return {CannotTell, Found.Title + Found.Declined};
  if (const absl::Status Names = checkMachine(Now->P.Config); !Names.ok())
    return {CannotTell, messageOf(Names)};
  if (!Recorded.ProbeOnly && needsAssertions(Recorded) &&
      !Tools.Tested.identity().HasAssertions)
    return {CannotTell,
            "this LLVM lacks the assertions that the failure needs"};
  return {Passes};
}

Retested retest(const Finding &Record, const Ledger &Store,
                const Toolchain &Tools) {
  Retested Result = replay(Record, Store.reproducer(Record, ".bc"), Tools);
  // The original may well hold other bugs too.
  if (Result.Outcome == Passes && !Record.Reduced.empty())
    if (Retested Original =
            replay(Record, Store.path(Record.Id, "original.bc"), Tools);
        Original.Outcome == Fails)
      return Original;
  return Result;
}

void noteRetest(RunRecord &Run, const std::string &Id, RetestOutcome Outcome) {
  if (Outcome == Passes)
    Run.Passed.push_back(Id);
  else if (Outcome != CannotTell)
    Run.Hits.try_emplace(Id, 0);
}

} // namespace lanefuzz
