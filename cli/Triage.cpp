#include "cli/Command.h"
#include "cli/Inputs.h"
#include "cli/Listing.h"
#include "cli/Output.h"
#include "cli/Survey.h"
#include "report/StoredReports.h"
#include "support/Process.h"
#include "triage/TriageSession.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct TriageArguments {
  std::vector<std::string> Paths;

  Survey Projects;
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

static std::string describePass(const Diagnosis &Found) {
  if (Found.IsOptimizersFault)
    return Found.Title;
  switch (Found.outcome()) {
  case Outcome::Right:
    return "it compiles, and runs as it should";
  case Outcome::Compiles:
    return "it compiles, and was not run";
  case Outcome::NotJudged:
    return "cannot tell, as not all of its code could be run: " +
           describeUnjudged(Found);
  default:
    return "unsupported: " + Found.Title;
  }
}

static ExitStatus triage(const Command &C, TriageArguments &O) {
  LET_OR_RETURN(Triaging, C.triageOptions());
  RETURN_IF_ERROR(O.Projects.takeProjects(O.Paths));
  LET_OR_RETURN(Store, C.claimLedger());
  stopOnSignals();
  LET_OR_RETURN(Status, O.Projects.run(C, /*IsQuiet=*/true));
  // Each file, and the name that the user knows it by.
  std::vector<std::pair<std::string, std::string>> Files = O.Projects.Failing;
  for (const std::string &Path : listInputs(O.Paths))
    Files.emplace_back(Path, Path);
  LinkedToolchain Tools(C.Judging);
  TriageSession Sorting(Store, Tools, Triaging,
                        RunRecord::start("triage", C.Batch));

  bool UsedAny = Files.empty();
  std::multimap<std::string, std::string> Inputs;
  StatusLine Progress;
  for (const auto &[Done, File] : enumerate(Files)) {
    const std::string &Path = File.second;
    Progress.showProgress(Done, Files.size(), "inputs");
    absl::StatusOr<std::vector<Failure>> Seen =
        judgeRunLines(File.first, C, Tools);
    UsedAny |= Seen.ok();
    Progress.clear();
    for (Failure &Each :
         Seen.ok() ? MutableArrayRef(*Seen) : MutableArrayRef<Failure>()) {
      const bool Fails = Each.Found.isFinding() && !Each.Found.Interrupted;
      if (!Fails && !stopRequested())
        errs() << "Skipped " << Path
               << (Seen->size() > 1 ? " (" + Each.P.Config.str() + ")" : "")
               << ": " << describePass(Each.Found) << "\n";
      if (!Fails && (!Each.Found.Excuse || stopRequested()))
        continue;
      LET_OR_RETURN(Id, Sorting.add(std::move(Each), O.MaxReduction));
      if (!Id.empty() &&
          !is_contained(Inputs,
                        std::pair<const std::string, std::string>(Id, Path)))
        Inputs.emplace(Id, Path);
      else if (Id.empty() && Fails && !stopRequested())
        errs() << "Skipped " << Path << ": llc does not reproduce it\n";
    }
    if (stopRequested())
      break;
    if (Seen.ok())
      continue;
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
  O.Projects.printTable(errs(), /*Json=*/false);
  return UsedAny || stopRequested() ? Status : exit_status::Error;
}

void defineTriage(Command &C) {
  auto &O = C.state<TriageArguments>();
  C.option("PATH", O.Paths,
           "IR, MIR, bitcode, C, clang's crash files, a folder of them, or a "
           "compile_commands.json")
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
  O.Projects.define(C);
  C.Body = [&] { return triage(C, O); };
}

} // namespace lanefuzz
