#include "triage/Retest.h"
#include "cli/Command.h"
#include "cli/FailOn.h"
#include "cli/Output.h"
#include "support/Process.h"
#include "support/Status.h"

using namespace llvm;

namespace lanefuzz {

static ExitStatus retestAll(const Command &C, const FailOn &Failing) {
  RETURN_IF_ERROR(WorkDirectory::open(C.Directory).status());
  LET_OR_RETURN(Triaging, C.triageOptions());
  LET_OR_RETURN(Directory, WorkDirectory::claim(C.Directory));
  const Ledger Store(Directory);
  LinkedToolchain Tools(C.Judging);
  RunRecord Run = RunRecord::start("retest", C.Batch);
  stopOnSignals();

  StringMap<Retested> Results;
  const std::vector<Finding> Findings = Store.findings();
  StatusLine Progress;
  for (const Finding &Record : Findings) {
    Progress.showProgress(Results.size(), Findings.size(), "findings");
    if (stopRequested())
      break;
    const RetestOutcome Outcome =
        (Results[Record.Id] = retest(Record, Store, Tools)).Outcome;
    ++Run.Inputs;
    noteRetest(Run, Record.Id, Outcome);
    if (Record.LostReduction && Outcome == RetestOutcome::Fails)
      RETURN_IF_ERROR(Triager(Store, Tools, Triaging)
                          .refine(Record.Id, Tools.after(absl::Minutes(5)))
                          .status());
  }
  Progress.clear();
  RETURN_IF_ERROR(Store.store(Run));

  const std::vector<Entry> Entries = listEntries(Store, C.Known);
  if (!C.Json)
    printEntries(Entries);
  std::map<RetestOutcome, uint64_t> Counts;
  for (const Entry &Each : Entries) {
    const auto &[Outcome, Detail] = Results[Each.Record.Id];
    ++Counts[Outcome];
    if (C.Json) {
      json::Value Line = toJSON(Each);
      (*Line.getAsObject())["retest"] = Outcome;
      (*Line.getAsObject())["retest_detail"] = jsonText(Detail);
      printJson(Line);
    } else if (Outcome == RetestOutcome::CannotTell ||
               Outcome == RetestOutcome::FailsDifferently) {
      errs() << Each.Record.Id << ": " << nameOf(Outcome) << ": " << Detail
             << "\n";
    }
  }
  errs() << Counts[RetestOutcome::Passes] << " pass, "
         << Counts[RetestOutcome::Fails] << " still fail, "
         << Counts[RetestOutcome::FailsDifferently] << " fail differently, and "
         << Counts[RetestOutcome::CannotTell] << " cannot be told.\n";
  return Failing.statusFor(Entries);
}

void defineRetest(Command &C) {
  auto &Failing = C.state<FailOn>();
  C.usesDirectory().usesKnownBugs().usesBatch().usesRunner().usesLimits();
  Failing.define(C);
  C.Body = [&] { return retestAll(C, Failing); };
}

} // namespace lanefuzz
