#include "cli/Command.h"
#include "cli/Inputs.h"
#include "cli/Listing.h"
#include "cli/Output.h"
#include "report/StoredReports.h"
#include "support/Process.h"
#include "triage/TriageSession.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct TriageArguments {
  std::vector<std::string> Paths;

  absl::Duration MaxReduction = absl::Minutes(5);
};
} // namespace

static void printGroups(std::vector<Entry> Entries,
                        const std::multimap<std::string, std::string> &Inputs,
                        bool Json) {
  if (!Json)
    printTable(Entries);
  for (const Entry &Each : Entries) {
    std::vector<std::string> Members;
    for (const auto &[Id, Path] : Inputs)
      if (Each.answersTo(Id))
        Members.push_back(jsonText(Path));
    if (Json) {
      json::Value Line = toJSON(Each);
      (*Line.getAsObject())["inputs"] = Members;
      printJson(Line);
    } else {
      outs() << (&Each == Entries.data() ? "\nInputs:\n" : "") << Each.Record.Id
             << "  " << join(Members, " ") << "\n";
    }
  }
}

static std::string describePass(const Diagnosis &Found,
                                const Toolchain &Tools) {
  if (Found.Kind != Verdict::Ok)
    return "unsupported: " + Found.Title;
  if (!Found.Doubt.empty())
    return "cannot tell, as " + Found.Doubt;
  if (!Tools.Executes)
    return "it compiles, and was not run";
  return Found.Declined.empty()
             ? "it compiles, and runs as it should"
             : "cannot tell, as its code could not be run: " + Found.Declined;
}

static ExitStatus triage(const Command &C, const TriageArguments &O) {
  LET_OR_RETURN(Triaging, C.triageOptions());
  const std::vector<std::string> Files = listInputs(O.Paths);
  LET_OR_RETURN(Store, C.claimLedger());
  LinkedToolchain Tools(C.Judging);
  TriageSession Sorting(Store, Tools, Triaging,
                        RunRecord::start("triage", C.Batch));
  stopOnSignals();

  int Status = exit_status::Success;
  bool UsedAny = Files.empty();
  std::multimap<std::string, std::string> Inputs;
  StatusLine Progress;
  for (const auto &[Done, Path] : enumerate(Files)) {
    Progress.showProgress(Done, Files.size(), "inputs");
    absl::StatusOr<Failure> Seen = judgeFile(Path, C, Tools);
    if (stopRequested())
      break;
    UsedAny |= Seen.ok();
    if (Seen.ok() && Seen->Found.isFinding()) {
      LET_OR_RETURN(Id, Sorting.add(std::move(*Seen), O.MaxReduction));
      if (!Id.empty())
        Inputs.emplace(Id, Path);
      else if (!stopRequested())
        errs() << "Skipped " << Path << ": llc does not reproduce it\n";
      continue;
    }
    Progress.clear();
    if (Seen.ok()) {
      errs() << "Skipped " << Path << ": " << describePass(Seen->Found, Tools)
             << "\n";
      if (Seen->Found.Excuse)
        RETURN_IF_ERROR(Sorting.add(std::move(*Seen), O.MaxReduction).status());
      continue;
    }
    errs() << "Skipped " << messageOf(Seen.status()) << "\n";
    // A folder may hold notes and logs too. A file that was named, or that
    // claims to be IR, was meant.
    if (is_contained(O.Paths, Path) || Path.ends_with(".ll") ||
        Path.ends_with(".bc"))
      Status = exit_status::Error;
  }
  Progress.clear();
  RETURN_IF_ERROR(storeReports(Store));
  const std::vector<Entry> Entries = Sorting.entries(C.Known);
  printGroups(Entries, Inputs, C.Json);
  errs() << counted(Inputs.size(), "failing input") << " in "
         << counted(Entries.size(), "group")
         << (stopRequested() ? ", when interrupted" : "") << ".\n";
  return UsedAny || stopRequested() ? Status : exit_status::Error;
}

void defineTriage(Command &C) {
  auto &O = C.state<TriageArguments>();
  C.option("PATH", O.Paths,
           "IR, bitcode, C, clang's crash files, or a folder of them")
      .required()
      .usesDirectory()
      .option("--time", O.MaxReduction, "The limit for reducing each finding")
      .comparesCompilers()

      .usesKnownBugs()
      .usesBatch()
      .readsInputs()
      .executes()
      .testsLlc()
      .compiles();
  C.Body = [&] { return triage(C, O); };
}

} // namespace lanefuzz
