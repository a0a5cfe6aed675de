#include "triage/versions/Retest.h"
#include "cli/Command.h"
#include "cli/FailOn.h"
#include "cli/Listing.h"
#include "cli/Output.h"
#include "report/StoredReports.h"
#include "support/Process.h"

using namespace llvm;

namespace lanefuzz {

namespace {

struct RetestOptions {
  std::string Llc;
  FailOn Failing;
};

} // namespace

/// A bug passes only if all its findings do.
static Retested resultOf(const Entry &Each,
                         const StringMap<Retested> &Results) {
  using enum RetestOutcome;
  for (const RetestOutcome Wanted : {Fails, FailsDifferently, CannotTell})
    for (const Finding &Member : Each.Members)
      if (Results.lookup(Member.Id).Outcome == Wanted &&
          Member.isConfirmed() == Each.Record.isConfirmed())
        return Results.lookup(Member.Id);
  return {Passes};
}

static void printResults(ArrayRef<Entry> Entries,
                         const StringMap<Retested> &Results, bool Json) {
  using enum RetestOutcome;
  if (!Json)
    printShortList(Entries);
  std::map<RetestOutcome, uint64_t> Counts;
  for (const Entry &Each : Entries) {
    const auto [Outcome, Detail] = resultOf(Each, Results);
    ++Counts[Outcome];
    if (Json) {
      json::Value Line = toJSON(Each);
      (*Line.getAsObject())["retest"] = Outcome;
      (*Line.getAsObject())["retest_detail"] = jsonText(Detail);
      printJson(Line);
    } else if (Outcome == CannotTell || Outcome == FailsDifferently) {
      errs() << Each.Record.Id << ": " << nameOf(Outcome) << ": " << Detail
             << "\n";
    }
  }
  errs() << Counts[Passes] << " pass, " << Counts[Fails] << " still fail, "
         << Counts[FailsDifferently] << " fail differently, and "
         << Counts[CannotTell] << " cannot be told.\n";
}

static ExitStatus retestAll(const Command &C, const RetestOptions &O) {
  RETURN_IF_ERROR(WorkDirectory::open(C.Directory).status());
  LET_OR_RETURN(Other, C.openLlc(O.Llc));
  LET_OR_RETURN(Store, C.claimLedger());
  const LinkedToolchain Linked(C.Judging);
  const Toolchain Tools = Linked.testing(Other ? *Other : Linked.Tested);
  RunRecord Run = RunRecord::start("retest", C.Batch);
  Remark Said = Remark::at(Tools.Time);
  Said.Llvm = Tools.Tested.identity().Version;
  stopOnSignals();

  StringMap<Retested> Results;
  std::vector<Finding> Findings = Store.findings();
  erase_if(Findings, [](const Finding &Each) { return !Each.Excuse.empty(); });
  StatusLine Progress;
  for (const Finding &Record : Findings) {
    Progress.showProgress(Results.size(), Findings.size(), "findings");
    if (stopRequested())
      break;
    const RetestOutcome Outcome =
        (Results[Record.Id] = retest(Record, Store, Tools)).Outcome;
    ++Run.Inputs;
    noteRetest(Run, Record.Id, Outcome);
    Said.Answers[Record.Id] = Outcome;
    if (!Other && Record.Reduction.IsLost && Outcome == RetestOutcome::Fails) {
      LET_OR_RETURN(Triaging, C.triageOptions());
      RETURN_IF_ERROR(Triager(Store, Tools, Triaging)
                          .refine(Record.Id, Tools.after(absl::Minutes(5)))
                          .status());
    }
  }
  Progress.clear();
  RETURN_IF_ERROR(Other ? Store.store(Said) : Store.store(Run));

  RETURN_IF_ERROR(storeReports(Store));
  const std::vector<Entry> Entries = listEntries(Store, C.Known);
  printResults(Entries, Results, C.Json);
  return O.Failing.statusFor(Entries);
}

void defineRetest(Command &C) {
  auto &O = C.state<RetestOptions>();
  C.option("--llc", O.Llc,
           "Ask this llc, and record its answers beside the statuses")
      .usesDirectory()
      .usesKnownBugs()
      .usesBatch()
      .usesRunner()
      .usesLimits();
  O.Failing.define(C);
  C.Body = [&] { return retestAll(C, O); };
}

} // namespace lanefuzz
