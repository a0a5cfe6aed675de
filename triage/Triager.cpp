#include "triage/Triager.h"

#include "compat/Version.h"
#include "oracles/Evidence.h"
#include "support/Process.h"
#include "targets/Backend.h"
#include "targets/Machine.h"
#include "triage/Cause.h"
#include "triage/Likeness.h"
#include "triage/Priority.h"
#include "triage/Retest.h"
#include "triage/Scope.h"
#include "triage/WrongCode.h"
#include "triage/reach/Reach.h"

using namespace llvm;

namespace lanefuzz {

LlcResult Triager::confirm(const Failure &Seen, unsigned MaxTries) const {
  if (Seen.Found.ProbeOnly)
    return LlcResult::ProbeOnly;
  if (!Options.Llc)
    return LlcResult::NoLlc;
  // Damaged memory is what makes a failure come and go. A hang is slow to try.
  const Verdict Kind = Seen.Found.Kind;
  const unsigned Tries = std::min(MaxTries, Kind == Verdict::Crash ? 4U
                                            : isEndless(Kind)      ? 1U
                                                                   : 2U);
  unsigned Same = 0, Failed = 0;
  for (unsigned Try = 0; Try < Tries; ++Try) {
    const Opinion Answer = ask(*Options.Llc, Seen.P, Seen.Found);
    Failed += Answer.fails();
    Same += Answer.confirms(Seen.Found);
  }
  if (Same > 0)
    return Same == Tries ? LlcResult::Confirmed : LlcResult::Sometimes;
  return Failed ? LlcResult::Differently : LlcResult::NotReproduced;
}

void Triager::describe(Finding &Record, const Failure &Seen,
                       bool IsMinimal) const {
  // What a report quotes has to come from the compiler that it is about.
  const Diagnosis Shown =
      Options.TestsLlc && !Record.NeedsLlc
          ? ask(*Options.Llc, Seen.P, Seen.Found).Found.value_or(Seen.Found)
          : Seen.Found;
  const CompilerIdentity &Subject =
      (Options.TestsLlc ? *Options.Llc : Tools.Tested).identity();
  Record.Kind = Seen.Found.Kind;
  Record.Headline = Seen.Found.Title;
  Record.Title = titleOf(Seen, IsMinimal);
  Record.Log = trimLog(Shown.Log);
  Record.DemoSource = Shown.Demo.Source;
  Record.DemoCommands = Shown.Demo.Commands;
  nameTools(Record, Options.Llc ? Options.Llc->identity().Path : llcPath(),
            Seen);
  Record.Target = Machine::of(Seen.P.Config, firstBodyOf(Seen.P)).family().Name;
  Record.Llvm = Subject.Version;
  Record.Assertions = Subject.HasAssertions;
  Record.Llc = Subject.Path;
  Record.Origin = Seen.P.Origin;
  prioritize(Record, Seen.P);
}

absl::Status Triager::storeInput(const Finding &Record,
                                 const Program &P) const {
  RETURN_IF_ERROR(Store.storeInput(
      Record.Id, Record.Reduced.empty() ? "original" : "reduced", P));
  if (!Record.CSource.empty())
    RETURN_IF_ERROR(
        writeFile(Store.path(Record.Id, "reach.c"), Record.CSource));
  return Options.RenderReport
             ? writeFile(Store.path(Record.Id, "report.md"),
                         Options.RenderReport(Record, P.toText()))
             : absl::OkStatus();
}

absl::Status Triager::replace(Finding &Record, const Failure &Seen) const {
  Record.Reduced.clear();
  Record.ReducedHash = Record.Cause = Record.Operations = Record.CSource =
      Record.ReachEvidence = "";
  Record.Reach = ReachKind::Unknown;
  Record.Attempts = 0;
  Record.Confirmation = LlcResult::Confirmed;
  describe(Record, Seen);
  return storeInput(Record, Seen.P);
}

absl::StatusOr<Triager::Recorded> Triager::record(const Failure &Seen,
                                                  bool NeedsLlc) {
  const std::string Id = findingId(Seen.Found.Signature);
  const absl::StatusOr<Finding> Old = Store.find(Id);
  const bool WasConfirmed = Old.ok() && Old->isConfirmed();
  const LlcResult Confirmation = confirm(Seen, WasConfirmed ? 1 : 4);
  const bool IsConfirmed = Confirmation == LlcResult::Confirmed;
  if (stopRequested() ||
      (!IsConfirmed && (Options.TestsLlc || (WasConfirmed && Options.Llc))))
    return Recorded::Dropped;

  if (!Old.ok()) {
    Finding Record = {.Id = Id,
                      .Signature = Seen.Found.Signature,
                      .NeedsLlc = NeedsLlc,
                      .Recorded = Tools.Time.timestamp(),
                      .Confirmation = Confirmation};
    describe(Record, Seen);
    LET_OR_RETURN(WasFirst, Store.create(Record, Seen.P));
    return WasFirst ? Recorded::New : Recorded::Known;
  }
  Recorded Result = Recorded::Known;
  if (IsConfirmed && !WasConfirmed)
    RETURN_IF_ERROR(Store
                        .modify(Id,
                                [&](Finding &Record) {
                                  if (Record.isConfirmed())
                                    return absl::OkStatus();
                                  Result = Recorded::New;
                                  return replace(Record, Seen);
                                })
                        .status());
  return Result;
}

absl::StatusOr<BaselineResult>
Triager::compareWithBaseline(const Failure &Seen) {
  const Opinion Answer = ask(*Options.Baseline, Seen.P, Seen.Found);
  // Only llc failing where the baseline does not is a difference between them.
  if (stopRequested() ||
      (Answer.passes() && confirm(Seen) != LlcResult::Confirmed))
    return BaselineResult::CannotTell;
  const BaselineResult Result = Answer.passes()  ? BaselineResult::Regression
                                : Answer.fails() ? BaselineResult::AlsoFails
                                                 : BaselineResult::CannotTell;
  RETURN_IF_ERROR(
      Store
          .modify(
              findingId(Seen.Found.Signature),
              [&](Finding &Record) {
                const bool Replaces = Answer.passes() && !Record.isRegression();
                if (!Replaces && Record.Baseline != BaselineResult::NotTried)
                  return absl::OkStatus();
                Record.Baseline = Result;
                Record.Versions = {Options.Baseline->identity().Version + ": " +
                                   (Answer.Found
                                        ? Answer.verdict().str()
                                        : "cannot tell, as " + Answer.Reason)};
                return Replaces ? replace(Record, Seen) : absl::OkStatus();
              })
          .status());
  return Result;
}

/// Flags are left out: two that lead the same IR to different messages are more
/// likely to be one gap than two.
static std::string hashOf(const Failure &Small) {
  // Two backends may well have the same gap, but hardly the same wrong answer.
  const StringRef Backend = Small.Found.Kind == Verdict::Miscompile
                                ? ""
                                : backendOf(Small.P.Config).Prefix;
  return contentName(
      Backend.str() + StringRef(Small.P.toText()).split('\n').second.str(), 16);
}

bool Triager::reduce(Finding &Record, Failure &Seen, const Toolchain &With,
                     Deadline End) const {
  Failure Small = {Seen.P.clone(), Seen.Found};
  bool Finished = Small.reduce(With, End);
  const bool IsRegression = Options.Baseline && Record.isRegression();
  auto Holds = [&](const Program &P) {
    return Options.Llc &&
           ask(*Options.Llc, P, Small.Found).confirms(Small.Found) &&
           (!IsRegression || ask(*Options.Baseline, P, Small.Found).passes());
  };
  const LlcResult Confirmation = confirm(Small);
  // Asking llc at every step is slow, so do that only if it proves necessary.
  if (Record.isConfirmed() && (Confirmation != LlcResult::Confirmed ||
                               (IsRegression && !Holds(Small.P)))) {
    Small = {Seen.P.clone(), Seen.Found};
    Finished = Small.reduce(With, End, Holds);
    if (confirm(Small) != LlcResult::Confirmed)
      return false;
  } else {
    Record.Confirmation = Confirmation;
  }
  Seen = std::move(Small);
  return Finished;
}

void Triager::study(Finding &Record, const Failure &Small,
                    bool IsMinimal) const {
  const Toolchain With = toolsFor(Record);
  const std::optional<Program> Lone = findLoneFailure(Small, With);
  recordScope(Record, Small, subject());
  findReach(Record, Small, Lone ? &*Lone : nullptr, With,
            Options.Frontend.get());
  describe(Record, Small, IsMinimal);
  if (Record.Kind == Verdict::Miscompile)
    explainWrongCode(Record, Small, subject());
  // The first to be reduced gives its id to those that are folded into it.
  if (Record.Reduced.empty())
    Record.Reduced = Tools.Time.timestamp();
  if (Record.VariantOf.empty() &&
      !is_contained(Record.Varieties, varietyOf(Small.P)))
    Record.Varieties.push_back(varietyOf(Small.P));

  // A regression must not vanish into an old finding.
  const bool MayFold =
      IsMinimal && !(Options.Baseline && Record.isRegression());
  const Program &Core = Lone ? *Lone : Small.P;
  Record.ReducedHash = MayFold ? hashOf(Small) : "";
  Record.Operations = MayFold ? familiesOf(Core) : "";
  if (!MayFold)
    Record.Cause.clear();
  else if (Record.Reach != ReachKind::Gap)
    Record.Cause = findCause(Core, Record.Kind, With);
}

bool Triager::mayBeVariant(const Failure &Seen) const {
  constexpr size_t MaxVarieties = 4;
  const absl::StatusOr<Finding> First =
      Store.find(findingId(Seen.Found.Signature));
  return First.ok() && First->isConfirmed() && !First->Varieties.empty() &&
         First->Varieties.size() < MaxVarieties &&
         !is_contained(First->Varieties, varietyOf(Seen.P));
}

absl::StatusOr<std::optional<std::string>>
Triager::keepVariant(Failure Seen, bool NeedsLlc, Deadline End) {
  const std::string Signature = Seen.Found.Signature;
  Finding Record = {.Signature = Signature,
                    .NeedsLlc = NeedsLlc,
                    .Recorded = Tools.Time.timestamp(),
                    .VariantOf = findingId(Signature)};
  if (!mayBeVariant(Seen) || !Seen.reduce(toolsFor(Record), End) ||
      Seen.Found.Signature != Signature || !mayBeVariant(Seen))
    return std::nullopt;
  const std::string Variety = varietyOf(Seen.P);
  Record.Id = findingId(Signature, Variety);
  Record.Confirmation = confirm(Seen);
  if (!Record.isConfirmed())
    return std::nullopt;
  describe(Record, Seen);
  LET_OR_RETURN(IsNew, Store.create(Record, Seen.P));
  RETURN_IF_ERROR(Store
                      .modify(Record.VariantOf,
                              [&](Finding &First) {
                                if (!is_contained(First.Varieties, Variety))
                                  First.Varieties.push_back(Variety);
                                return absl::OkStatus();
                              })
                      .status());
  if (!IsNew)
    return std::nullopt;
  RETURN_IF_ERROR(refine(Record.Id, End).status());
  return Record.Id;
}

absl::StatusOr<bool> Triager::refine(StringRef Id, Deadline End) {
  // A reduction that kills its process would otherwise do so in every run.
  constexpr int64_t MaxAttempts = 2;
  LET_OR_RETURN(Record, Store.modify(Id, [](Finding &Stored) {
    Stored.Attempts =
        1 + (std::exchange(Stored.AttemptedBy, llvmBuildId()) == llvmBuildId()
                 ? Stored.Attempts
                 : 0);
    return absl::OkStatus();
  }));
  if (Record.Attempts > MaxAttempts)
    return true;

  Finding Unreduced = Record;
  Unreduced.Reduced.clear();
  const std::string Path = Store.reproducer(Unreduced, ".bc");
  const absl::StatusOr<std::string> Bytes = readFile(Path);
  const absl::StatusOr<Input> In =
      Bytes.ok() ? Input::decode(*Bytes) : Bytes.status();
  const Toolchain With = toolsFor(Record);
  absl::StatusOr<Failure> Seen =
      In.ok() ? Failure::recall(*In, Record.Signature, With) : In.status();

  // It may have been recorded on another LLVM, or come and go.
  bool IsReduced = Seen.ok() && Seen->Found.Signature == Record.Signature &&
                   (Record.Llc.empty() || Options.TestsLlc);
  if (IsReduced) {
    study(Record, *Seen, reduce(Record, *Seen, With, End));
    IsReduced = !stopRequested();
  }

  RETURN_IF_ERROR(
      Store
          .modify(
              Id,
              [&](Finding &Stored) {
                Stored.Attempts = 0;
                // Another job may have put a better input in its place.
                if (!IsReduced || readFile(Path) != Bytes)
                  return absl::OkStatus();
                std::tie(Record.Attempts, Record.Baseline, Record.Versions) =
                    std::tie(Stored.Attempts, Stored.Baseline, Stored.Versions);
                for (const std::string &Variety : Stored.Varieties)
                  if (!is_contained(Record.Varieties, Variety))
                    Record.Varieties.push_back(Variety);
                Stored = Record;
                return storeInput(Stored, Seen->P);
              })
          .status());

  if (IsReduced && Options.Latest) {
    Remark Said = Remark::at(Tools.Time);
    Said.Llvm = Options.Latest->identity().Version;
    Said.Answers[Record.Id] =
        retest(Record, Store, Tools.testing(*Options.Latest)).Outcome;
    RETURN_IF_ERROR(Store.store(Said));
  }
  return !stopRequested();
}

} // namespace lanefuzz
