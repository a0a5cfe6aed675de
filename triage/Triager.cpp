#include "triage/Triager.h"

#include "compat/Version.h"
#include "ir/MainOperations.h"
#include "oracles/Evidence.h"
#include "support/Pattern.h"
#include "support/Process.h"
#include "triage/Identity.h"
#include "triage/Study.h"
#include "triage/blame/Blamer.h"
#include "triage/blame/LlvmSource.h"
#include "triage/list/Priority.h"
#include "triage/versions/Retest.h"

using namespace llvm;

namespace lanefuzz {

/// How many findings a bug keeps.
constexpr size_t MaxVarieties = 4;

std::string Triager::llcName() const {
  return Options.Llc ? Options.Llc->identity().Path : llcPath();
}

LlcResult Triager::confirm(const Failure &Seen, unsigned MaxTries) const {
  if (Seen.Found.ProbeOnly)
    return LlcResult::ProbeOnly;
  if (!Options.Llc)
    return LlcResult::NoLlc;
  // Damaged memory is what makes a failure come and go. A hang is slow to try.
  const unsigned Tries =
      std::min(MaxTries, Seen.Found.Kind == Verdict::Crash ? 4U : 1U);
  unsigned Same = 0, Failed = 0;
  for (unsigned Try = 0; Try < Tries; ++Try) {
    const Opinion Answer =
        askAbout(Tools.testing(*Options.Llc), Seen.P, Seen.Found);
    Failed += Answer.fails();
    Same += Answer.confirms(Seen.Found);
  }
  if (Same > 0)
    return Same == Tries ? LlcResult::Confirmed : LlcResult::Sometimes;
  return Failed ? LlcResult::Differently : LlcResult::NotReproduced;
}

std::string Triager::askWhatLlcPrints(const Failure &Small) const {
  static const RE2 OfBacktrace(
      R"((?m)^(PLEASE submit|Stack dump|\d+\.\s+Program arguments|\s*#?\d+\s.*0x[0-9a-f]{8}).*\n)");
  if (!Options.Llc || Small.Found.Kind == Verdict::Miscompile ||
      isEndless(Small.Found.Kind))
    return "";
  return trimLog(replaceAll(
      Evidence(
          Options.Llc->compile(Small.P.toInput(), {.Patience = FullPatience})
              .Log)
          .Printed,
      OfBacktrace, ""));
}

Triager::FirstLook Triager::identify(const Failure &Seen) const {
  if (Seen.Found.LacksFeature)
    return {.Key = keyOf(Seen, {}), .IsSure = true};
  if (Seen.Found.Kind == Verdict::Miscompile) {
    const Blame Fault = findEarlyBlame(Seen, Tools);
    // A pass after the DAG may yet prove to be at fault, and to have several.
    return Fault.Rewrite.empty()
               ? FirstLook()
               : FirstLook{.Key = keyOf(Seen, Fault), .Fault = Fault};
  }
  if (Seen.Found.isNamedByInput())
    return {};
  std::optional<Failure> Lone =
      Evidence(Seen.Found.Log).metLimit()
          ? std::nullopt
          : findLoneFailure(Seen, Tools, /*InSameWay=*/true);
  CompileKey Key =
      CompileKey::of(Seen.Found.Signature, Lone ? Lone->P : Seen.P);
  if (!Lone)
    Key.Operation.clear();
  return {Key.str(), Lone.has_value(), std::move(Lone)};
}

std::string Triager::keyOfRegression(std::string Key, StringRef OwnId) {
  auto IsOlder = [&](const Finding &Other) {
    const auto [Answer, IsNew] = FailsOnBaseline.try_emplace(Other.Id);
    if (IsNew)
      Answer->second =
          Other.Id != OwnId && Other.isConfirmed() &&
          is_contained(
              {RetestOutcome::Fails, RetestOutcome::FailsDifferently},
              retest(Other, Store, Tools.testing(*Options.Baseline)).Outcome);
    return Answer->second;
  };
  while (any_of(Index.membersOf(Key), IsOlder))
    Key += "\nagain";
  return Key;
}

absl::Status Triager::noteBaseline(const std::string &Id, const Opinion &Answer,
                                   BaselineResult Result) {
  Index.forget(Id);
  return Store
      .modify(Id,
              [&](Finding &Record) {
                if (Record.Baseline != BaselineResult::NotTried &&
                    Result != BaselineResult::Regression)
                  return absl::OkStatus();
                Record.Baseline = Result;
                Record.Versions = {Options.Baseline->identity().Version + ": " +
                                   (Answer.Found
                                        ? Answer.verdict().str()
                                        : "cannot tell, as " + Answer.Reason)};
                prioritizeRegression(Record);
                return absl::OkStatus();
              })
      .status();
}

absl::StatusOr<Triager::Filed> Triager::record(const Failure &Seen,
                                               const FirstLook &Known,
                                               bool WantsVariant) {
  Filed Result;
  Opinion Older;
  if (Options.Baseline) {
    Older = askOlder(Tools.testing(*Options.Baseline), Seen.P, Seen.Found);
    // Only llc failing where the baseline does not is a difference between
    // them.
    Result.Baseline = Older.fails() ? BaselineResult::AlsoFails
                      : Older.passes() && confirm(Seen) == LlcResult::Confirmed
                          ? BaselineResult::Regression
                          : BaselineResult::CannotTell;
  }
  const bool IsRegression = Result.Baseline == BaselineResult::Regression;
  // The baseline may fail on the operation alone, though not on the whole.
  const Failure &Least = Known.Lone && !IsRegression ? *Known.Lone : Seen;
  const std::string OwnId = idOf(Seen.Found.Signature + "\n" + Seen.P.toText());
  const std::string Key = Known.Key.empty() ? "input " + OwnId
                          : IsRegression    ? keyOfRegression(Known.Key, OwnId)
                                            : Known.Key;
  const std::vector<Finding> Members = Index.membersOf(Key);
  const bool WasConfirmed = !Members.empty() && Members.front().isConfirmed();
  const LlcResult Confirmation = IsRegression
                                     ? LlcResult::Confirmed
                                     : confirm(Least, WasConfirmed ? 1 : 4);
  const bool IsConfirmed = Confirmation == LlcResult::Confirmed;
  if (stopRequested() || (!IsConfirmed && WasConfirmed && Options.Llc))
    return Filed();

  const bool IsVariant = WantsVariant && IsConfirmed &&
                         Members.size() < MaxVarieties &&
                         none_of(
                             Members,
                             [&](const Finding &Each) {
                               return Each.Like.Variety == varietyOf(Least.P);
                             });
  // Only a reduction tells whether two failures of several operations are one.
  const bool IsInDoubt = WantsVariant && !Known.IsSure;
  Result.IsNew = Members.empty();
  if (Result.IsNew || IsVariant || IsInDoubt ||
      (IsConfirmed && !WasConfirmed)) {
    Finding Record = {.Id = Result.IsNew && Known.IsSure ? idOf(Key) : OwnId,
                      .Recorded = Tools.Time.timestamp(),
                      .Confirmation = Confirmation,
                      .Like = {Key},
                      .Fault = Known.Fault};
    describe(Record, Seen, Tools, llcName());
    LET_OR_RETURN(WasFirst, Store.create(Record, Seen.P));
    Result.Id = Record.Id;
    Result.IsStored = WasFirst;
    Result.IsNew &= WasFirst;
    if (WasFirst && &Least != &Seen) {
      Record.Reduction.IsPartial = true;
      describe(Record, Least, Tools, llcName());
      RETURN_IF_ERROR(save(Record, Least.P));
    }
  } else {
    Result.Id = Members.front().Id;
  }
  if (Options.Baseline)
    RETURN_IF_ERROR(noteBaseline(Result.Id, Older, Result.Baseline));
  return Result;
}

absl::Status Triager::recordExcused(const Failure &Seen) {
  const Diagnosis &Found = Seen.Found;
  const std::string Key = join_items('\n', "excused", Found.Excuse->Name,
                                     backendOf(Seen.P.Config).Name, Found.Gist);
  Finding Record = {.Id = idOf(Key),
                    .Recorded = Tools.Time.timestamp(),
                    .Excuse = Breach{Found.Excuse, Found.Title}.str(),
                    .Like = {Key}};
  if (sys::fs::exists(Store.path(Record.Id, "")))
    return absl::OkStatus();
  Failure Small = {Seen.P.clone(), Found.Excused ? *Found.Excused : Found};
  // An appeal has reduced the others.
  if (!Found.Excused)
    Small.reduce(Tools, Tools.after(absl::Seconds(2)));
  Small.Found.Title = Small.Found.Excuse ? Small.Found.Gist : Small.Found.Title;
  describe(Record, Small, Tools, llcName());
  Record.Kind = Verdict::Unsupported;
  std::tie(Record.Priority, Record.PriorityReason) =
      std::pair(PriorityLevel::Low, "excused");
  return Store.create(Record, Small.P).status();
}

bool Triager::reduce(Finding &Record, Failure &Seen, Deadline End) const {
  const bool IsRegression = Options.Baseline && Record.isRegression();
  auto PassesBefore = [&](const Program &P, const Diagnosis &Found) {
    return !IsRegression ||
           askOlder(Tools.testing(*Options.Baseline), P, Found).passes();
  };
  // The linked LLVM is much the fastest, and mostly leads to the same input.
  const bool IsWrong = Seen.Found.Kind == Verdict::Miscompile;
  for (const Toolchain &With :
       {Quick && IsWrong ? Tools.testing(*Quick) : Tools.linked(), Tools}) {
    absl::StatusOr<Failure> Small =
        Failure::recall(Seen.P.toInput(), Seen.Found.Signature, With);
    if (!Small.ok() || !Small->Found.repeats(Seen.Found))
      continue;
    const bool Finished = Small->reduce(With, End);
    Small = Failure::recall(Small->P.toInput(), Small->Found.Signature, Tools);
    if (!Small.ok() || !Small->Found.repeats(Seen.Found))
      continue;
    const LlcResult Confirmation = confirm(*Small);
    if (Record.isConfirmed() && (Confirmation != LlcResult::Confirmed ||
                                 !PassesBefore(Small->P, Small->Found)))
      break;
    Record.Confirmation = Confirmation;
    Seen = std::move(*Small);
    return Finished;
  }
  // Asking llc at every step is slow, so do that only if it proves necessary.
  return Seen.reduce(Tools, End, [&](const Program &P) {
    return (!Options.Llc || askAbout(Tools.testing(*Options.Llc), P, Seen.Found)
                                .confirms(Seen.Found)) &&
           PassesBefore(P, Seen.Found);
  });
}

bool Triager::reduceAndBlame(Finding &Record, Failure &Seen,
                             Deadline End) const {
  Failure Whole = {Seen.P.clone(), Seen.Found, Seen.Source};
  const Blame Before = Record.Fault;
  const bool Finished = reduce(Record, Seen, End);
  if (!Options.Cpu.empty() && Seen.P.Config.get("mcpu") != Options.Cpu) {
    Input OnChip = Seen.P.toInput();
    OnChip.Config.erase("mattr");
    OnChip.Config.set("mcpu", Options.Cpu);
    if (absl::StatusOr<Failure> Again =
            Failure::recall(OnChip, Seen.Found.Signature, Tools);
        Again.ok() && Again->Found.repeats(Seen.Found))
      Seen = std::move(*Again);
  }
  Record.Fault = findBlame(Seen, Tools);
  const std::optional<bool> Restored =
      restoreLostStep(std::move(Whole), Before, Seen, Record.Fault, Tools, End);
  if (Restored)
    Record.Confirmation = confirm(Seen);
  return Restored.value_or(Finished);
}

std::optional<Failure> Triager::recall(const Finding &Record) const {
  const absl::StatusOr<Input> In = loadInput(Store.reproducer(Record, ".bc"));
  absl::StatusOr<Failure> Seen =
      In.ok() ? Failure::recall(*In, Record.Signature, Tools) : In.status();
  // It may have been recorded on another LLVM, or come and go.
  if (!Seen.ok() || Seen->Found.Signature != Record.Signature ||
      Record.On.Llc.empty() != Tools.Tested.identity().Path.empty())
    return std::nullopt;
  return std::move(*Seen);
}

bool Triager::needsFollowing(const Finding &Record) const {
  return Tools.isLinkedTheSubject() && Record.On.Llc.empty() &&
         Record.Excuse.empty() && Record.isReduced() &&
         Record.Like.FollowedOn != llvmBuildId();
}

absl::StatusOr<Finding> Triager::follow(const Finding &Record) {
  // Each build adds a site, and only those of the last few can still come up.
  constexpr size_t MaxKept = 40;
  std::vector<std::string> Keys;
  const absl::StatusOr<Input> In = loadInput(Store.reproducer(Record, ".bc"));
  // A limit takes seconds to meet, and its signature is made of no function's
  // name.
  if (const absl::StatusOr<Failure> Now =
          In.ok() && !Evidence(Record.Log).metLimit()
              ? Failure::recall(*In, Record.Signature, Tools)
              : failure("");
      Now.ok() && Now->Found.isFinding() &&
      (Now->Found.Kind == Verdict::Miscompile) ==
          (Record.Kind == Verdict::Miscompile)) {
    const Blame Fault =
        Record.Kind == Verdict::Miscompile ? findBlame(*Now, Tools) : Blame();
    Keys = {keyOf(*Now, Fault), Fault.Site};
  }
  if (stopRequested())
    return Record;
  Index.forget(Record.Id);
  return Store.modify(Record.Id, [&](Finding &Stored) {
    std::vector<std::string> &Later = Stored.Like.LaterKeys;
    for (const std::string &Key : Keys) {
      erase(Later, Key);
      if (!Key.empty() && Key != Stored.Like.Key)
        Later.push_back(Key);
    }
    Later = ArrayRef(Later).take_back(MaxKept).vec();
    Stored.Like.FollowedOn = llvmBuildId();
    return absl::OkStatus();
  });
}

std::optional<std::string> Triager::findOriginal(const Finding &Record) {
  std::vector<Finding> Others = Index.membersOf(Record.Like.Key);
  erase_if(Others, [&](const Finding &Each) {
    return Each.Id == Record.Id || !Each.isReduced() ||
           (Record.isConfirmed() && !Each.isConfirmed()) ||
           (Record.isRegression() && !Each.isRegression());
  });
  const auto Twin = find_if(Others, [&](const Finding &Each) {
    return Each.Like.Variety == Record.Like.Variety;
  });
  if (Twin == Others.end() && Others.size() < MaxVarieties)
    return std::nullopt;
  return (Twin == Others.end() ? Others.front() : *Twin).Id;
}

absl::Status Triager::save(const Finding &Record, const Program &Small) {
  Index.forget(Record.Id);
  return Store
      .modify(Record.Id,
              [&](Finding &Stored) {
                // Other jobs may have added to these meanwhile.
                Finding Merged = Record;
                std::tie(Merged.FormerIds, Merged.Baseline, Merged.Versions) =
                    std::tie(Stored.FormerIds, Stored.Baseline,
                             Stored.Versions);
                Merged.Reduction.Attempts = 0;
                prioritizeRegression(Merged);
                Stored = std::move(Merged);
                if (!Record.Reach.CSource.empty())
                  RETURN_IF_ERROR(writeFile(Store.path(Record.Id, "reach.c"),
                                            Record.Reach.CSource));
                return Store.storeInput(Record.Id, "reduced", Small);
              })
      .status();
}

absl::StatusOr<std::string> Triager::refine(const std::string &Id,
                                            Deadline End) {
  // A reduction that kills its process would otherwise do so in every run.
  constexpr int64_t MaxAttempts = 2;
  LET_OR_RETURN(Record, Store.modify(Id, [](Finding &Stored) {
    ReductionState &State = Stored.Reduction;
    State.Attempts =
        1 + (std::exchange(State.AttemptedBy, llvmBuildId()) == llvmBuildId()
                 ? State.Attempts
                 : 0);
    return absl::OkStatus();
  }));
  if (Record.Reduction.Attempts > MaxAttempts)
    return Id;
  auto GiveUp = [&]() -> absl::StatusOr<std::string> {
    RETURN_IF_ERROR(Store
                        .modify(Id,
                                [](Finding &Stored) {
                                  Stored.Reduction.Attempts = 0;
                                  return absl::OkStatus();
                                })
                        .status());
    return Id;
  };
  std::optional<Failure> Small = recall(Record);
  if (!Small)
    return GiveUp();

  // A finding whose id may have been announced stays, whatever it turns out to
  // be.
  const bool IsSettled = Record.KeepsId || Record.isReduced() ||
                         Record.Reduction.IsLost || Id == idOf(Record.Like.Key);
  Record.Reduction.IsPartial = !reduceAndBlame(Record, *Small, End);
  if (stopRequested())
    return GiveUp();
  if (Record.Reduction.IsPartial)
    Record.Reduction.Finished.clear();
  else if (!Record.isReduced())
    Record.Reduction.Finished = Tools.Time.timestamp();
  describe(Record, *Small, Tools, llcName());
  if (Id != idOf(Record.Like.Key) &&
      (Record.isReduced() || !Record.Fault.Rewrite.empty())) {
    Record.Like.Key = keyOf(*Small, Record.Fault);
    if (Options.Baseline && Record.isRegression())
      Record.Like.Key = keyOfRegression(Record.Like.Key, Id);
  }
  if (const std::optional<std::string> Original =
          IsSettled || !Record.isReduced() ? std::nullopt
                                           : findOriginal(Record)) {
    RETURN_IF_ERROR(Store.absorb(Id, *Original));
    return *Original;
  }

  study(Record, *Small, Tools, llcName(), Options.Frontend.get(),
        readFile(Store.path(Id, "original.c")).value_or(""));
  if (stopRequested())
    return GiveUp();
  Record.LlcOutput = askWhatLlcPrints(*Small);
  locateInSource(Record.Fault, Options.LlvmSource,
                 backendOf(Small->P.Config).Folder);
  describe(Record, *Small, Tools, llcName());
  RETURN_IF_ERROR(save(Record, Small->P));
  if (!IsSettled && Record.isReduced()) {
    LET_OR_RETURN(WasFree, Store.rename(Id, idOf(Record.Like.Key)));
    Record.Id = WasFree ? idOf(Record.Like.Key) : Id;
  }
  if (Options.Latest) {
    Remark Said = Remark::at(Tools.Time);
    Said.Llvm = Options.Latest->identity().Version;
    Said.Answers[Record.Id] =
        retest(Record, Store, Tools.testing(*Options.Latest)).Outcome;
    RETURN_IF_ERROR(Store.store(Said));
  }
  return Record.Id;
}

} // namespace lanefuzz
