#include "triage/versions/Retest.h"

#include "oracles/Diagnose.h"
#include "oracles/Evidence.h"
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
  Recorded.Signature = Record.Signature;
  return Recorded;
}

static Retested replay(const Finding &Record, const std::string &Path,
                       const Toolchain &Tools) {
  if (!Record.On.Llc.empty() && Tools.Tested.identity().Path.empty())
    return {CannotTell,
            "it is about " + Record.On.Llc + ", and `run --llc` retests it"};
  const absl::StatusOr<Input> In = loadInput(Path);
  const absl::StatusOr<Program> P =
      In.ok() ? readInput(Tools, *In) : In.status();
  if (!P.ok())
    return {CannotTell, messageOf(P.status())};
  const Diagnosis Recorded = recordedFailure(Record);
  const Opinion Now = askAbout(Tools, *P, Recorded);
  if (Now.fails()) {
    // Without frames, all that can be compared is the message.
    const bool IsOpaque = !Evidence(Now.Found->Log).note(note::Opaque).empty();
    return {Now.Found->Signature == Record.Signature ||
                    Recorded.Kind == Verdict::ResultNumber || IsOpaque
                ? (Now.confirms(Recorded) ? Fails : FailsDifferently)
                : FailsDifferently,
            Now.Found->Title};
  }
  if (!Now.passes())
    return {CannotTell, Now.Reason};
  if (StringRef(Record.Log).contains(ByBaseline) && !Tools.Emulators.Trusted)
    return {CannotTell, "only the baseline of `run --patch` can judge it"};
  return {Passes};
}

Retested retest(const Finding &Record, const Ledger &Store,
                const Toolchain &Tools) {
  Retested Result = replay(Record, Store.reproducer(Record, ".bc"), Tools);
  // The original may well hold other bugs too.
  if (Result.Outcome == Passes && Record.Reduction.hasResult())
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
