#include "triage/Triager.h"

#include "codegen/Backend.h"
#include "mutators/Targets.h"
#include "triage/Priority.h"
#include "triage/Report.h"
#include "triage/Scope.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefuzz {

Triager::Triager(const Ledger &Book, Judge &Court, std::optional<Llc> Baseline)
    : Book(Book), Court(Court), Baseline(std::move(Baseline)) {
  if (absl::StatusOr<Llc> Found = Llc::open(llcPath()); Found.ok())
    Own = std::move(*Found);
}

StringRef Triager::confirm(const Failure &Seen) {
  if (Seen.Found.ProbeOnly)
    return confirmation::ProbeOnly;
  if (!Own)
    return confirmation::NoLlc;
  // Damaged memory is what makes a failure come and go. A hang is slow to try.
  const Verdict Kind = Seen.Found.Kind;
  const unsigned Tries = Kind == Verdict::Crash ? 4 : isEndless(Kind) ? 1 : 2;
  unsigned Same = 0, Failed = 0;
  for (unsigned Try = 0; Try < Tries; ++Try) {
    const Llc::Answer Answer = Own->retry(Seen.P, Seen.Found, Court.Emulators);
    Failed += Answer.fails();
    Same += Answer.Found && isSameFailure(Seen.Found, *Answer.Found);
  }
  if (Same > 0)
    return Same == Tries ? confirmation::Confirmed : confirmation::Sometimes;
  return Failed ? confirmation::Differently : confirmation::NotReproduced;
}

static void describe(Finding &Record, const Failure &Seen) {
  Record.Verdict = nameOf(Seen.Found.Kind);
  Record.Title = Seen.Found.Title;
  Record.Log = trimLog(Seen.Found.Log);
  Record.DemoSource = Seen.Found.Demo.Source;
  Record.DemoCommands = Seen.Found.Demo.Commands;
  const auto Body = find_if(
      Seen.P.module(), [](const Function &F) { return !F.isDeclaration(); });
  Record.Target = nameOf(targetOf(Machine::of(
      Seen.P.Config, Body == Seen.P.module().end() ? nullptr : &*Body)));
  Record.Llvm = llvmVersion();
  Record.Assertions = llvmHasAssertions();
  Record.Origin = Seen.P.Origin;
  prioritize(Record, Seen.P);
}

absl::Status Triager::publish(const Finding &Record, const Program &P) const {
  RETURN_IF_ERROR(writeFile(Book.path(Record.Id, "report.md"),
                            renderReport(Record, P.toText())));
  return Book.update(Record);
}

absl::Status Triager::replace(Finding &Record, const Failure &Seen) {
  Record.Reduced.clear();
  Record.Essence.clear();
  describe(Record, Seen);
  RETURN_IF_ERROR(Book.storeInput(Record.Id, "original", Seen.P));
  return publish(Record, Seen.P);
}

absl::StatusOr<bool> Triager::record(const Failure &Seen) {
  const std::string Id = findingId(Seen.Found.Signature);
  absl::StatusOr<Finding> Old = Book.find(Id);
  if (Old.ok() && Old->isConfirmed())
    return false;
  const StringRef Confirmation = confirm(Seen);
  if (stopRequested())
    return false;
  if (Old.ok()) {
    if (Confirmation != confirmation::Confirmed)
      return false;
    Old->Confirmation = Confirmation;
    RETURN_IF_ERROR(replace(*Old, Seen));
    return true;
  }
  Finding Record = {.Id = Id,
                    .Signature = Seen.Found.Signature,
                    .Recorded = timestamp(),
                    .Confirmation = Confirmation.str()};
  describe(Record, Seen);
  return Book.create(Record, Seen.P);
}

static StringRef baselineWord(const Llc::Answer &Answer) {
  if (!Answer.Found)
    return baseline::CannotTell;
  return Answer.fails() ? baseline::AlsoFails : baseline::Regression;
}

static void noteBaseline(Finding &Record, const Llc &Compiler,
                         const Llc::Answer &Answer) {
  Record.Baseline = baselineWord(Answer);
  Record.Versions = {Compiler.version() + ": " +
                     (Answer.Found ? Answer.verdict().str()
                                   : "cannot tell, as " + Answer.Reason)};
}

absl::StatusOr<StringRef> Triager::compareWithBaseline(const Failure &Seen) {
  if (!Baseline)
    return baseline::CannotTell;
  const Llc::Answer Answer =
      Baseline->retry(Seen.P, Seen.Found, Court.Emulators);
  // Only llc failing where the baseline does not is a difference between them.
  if (baselineWord(Answer) == baseline::Regression &&
      confirm(Seen) != confirmation::Confirmed)
    return baseline::CannotTell;
  LET_OR_RETURN(Record, Book.find(findingId(Seen.Found.Signature)));
  if (baselineWord(Answer) == baseline::Regression &&
      Record.Baseline != baseline::Regression) {
    noteBaseline(Record, *Baseline, Answer);
    Record.Confirmation = confirmation::Confirmed;
    RETURN_IF_ERROR(replace(Record, Seen));
  } else if (Record.Baseline.empty() && !stopRequested()) {
    noteBaseline(Record, *Baseline, Answer);
    RETURN_IF_ERROR(Book.update(Record));
  }
  return baselineWord(Answer);
}

/// Flags are left out: two that lead the same IR to different messages are more
/// likely to be one gap than two.
static std::string essenceOf(const Failure &Small) {
  // Two backends may well have the same gap, but hardly the same wrong answer.
  const StringRef Backend = Small.Found.Kind == Verdict::Miscompile ? ""
                            : Small.P.Config.triple().isRISCV()     ? "riscv"
                                                                    : "aarch64";
  return contentName(
      Backend.str() + StringRef(Small.P.toText()).split('\n').second.str(), 16);
}

absl::StatusOr<bool> Triager::refine(StringRef Id, absl::Time Deadline) {
  LET_OR_RETURN(Record, Book.find(Id));
  LET_OR_RETURN(In, loadInput(Book.path(Id, "original.bc")));
  absl::StatusOr<Failure> Original =
      Failure::recall(In, Record.Signature, Court);
  // It may have been recorded on another LLVM, or come and go.
  if (!Original.ok() || Original->Found.Signature != Record.Signature)
    return !stopRequested();

  Failure Small = {Original->P.clone(), Original->Found};
  bool Finished = Small.reduce(Court, Deadline);
  const bool IsRegression = Baseline && Record.Baseline == baseline::Regression;
  auto Holds = [&](const Program &P) {
    const Llc::Answer Answer =
        Own ? Own->retry(P, Small.Found, Court.Emulators) : Llc::Answer();
    return Answer.Found && isSameFailure(Small.Found, *Answer.Found) &&
           (!IsRegression ||
            baselineWord(Baseline->retry(P, Small.Found, Court.Emulators)) ==
                baseline::Regression);
  };
  StringRef Confirmation = confirm(Small);
  // Asking llc at every step is slow, so do that only if it proves necessary.
  if (Record.isConfirmed() && (Confirmation != confirmation::Confirmed ||
                               (IsRegression && !Holds(Small.P)))) {
    Small = {Original->P.clone(), Original->Found};
    Finished = Small.reduce(Court, Deadline, Holds);
    Confirmation = confirm(Small);
    if (Confirmation != confirmation::Confirmed)
      Small = std::move(*Original);
  } else {
    Record.Confirmation = Confirmation;
  }
  recordScope(Record, Small, Court);
  if (stopRequested())
    return false;
  Record.Reduced = timestamp();
  // A regression must not vanish into an old finding.
  Record.Essence = Finished && !IsRegression ? essenceOf(Small) : "";
  describe(Record, Small);
  RETURN_IF_ERROR(Book.storeInput(Id, "reduced", Small.P));
  RETURN_IF_ERROR(publish(Record, Small.P));
  return true;
}

} // namespace lanefuzz
