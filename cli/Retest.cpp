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
  LET_OR_RETURN(Directory, WorkDirectory::claim(C.Directory));
  const Ledger Book(Directory);
  Judge Court(C.Judging);
  RunRecord Run = RunRecord::start("retest", C.Batch);
  stopOnSignals();

  StringMap<Retested> Results;
  const std::vector<Finding> Findings = Book.findings();
  StatusLine Progress;
  for (const Finding &Record : Findings) {
    Progress.showProgress(Results.size(), Findings.size(), "findings");
    if (!stopRequested())
      Results[Record.Id] = retest(Record, Book, Court, Run);
  }
  Progress.clear();
  RETURN_IF_ERROR(Book.store(Run));

  const std::vector<Entry> Entries = listEntries(Book, C.Known);
  if (!C.Json)
    printEntries(Entries);
  StringMap<uint64_t> Counts;
  for (const Entry &Each : Entries) {
    const auto &[Outcome, Detail] = Results[Each.Record.Id];
    ++Counts[Outcome];
    if (C.Json) {
      json::Value Line = toJSON(Each);
      (*Line.getAsObject())["retest"] = Outcome;
      (*Line.getAsObject())["retest_detail"] = jsonText(Detail);
      printJson(Line);
    } else if (Outcome == "cannot-tell" || Outcome == "fails-differently") {
      errs() << Each.Record.Id << ": " << Outcome << ": " << Detail << "\n";
    }
  }
  errs() << Counts["passes"] << " pass, " << Counts["fails"] << " still fail, "
         << Counts["fails-differently"] << " fail differently, and "
         << Counts["cannot-tell"] << " cannot be told.\n";
  return Failing.statusFor(Entries);
}

void defineRetest(Command &C) {
  auto &Failing = C.state<FailOn>();
  C.usesDirectory().usesKnownBugs().usesBatch().usesRunner().usesLimits();
  Failing.define(C);
  C.Body = [&] { return retestAll(C, Failing); };
}

} // namespace lanefuzz
