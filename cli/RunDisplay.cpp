#include "cli/RunDisplay.h"

#include "compat/Version.h"

#include "cli/Listing.h"
#include "cli/PatchSummary.h"
#include "store/SweepProgress.h"
#include "support/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

RunDisplay::RunDisplay(const Ledger &Store, const CampaignOptions &Options,
                       bool Json, bool Stats)
    : Store(Store), Options(Options), Json(Json), Stats(Stats) {
  for (const Finding &Record : Store.findings())
    if (Record.isConfirmed())
      Earlier.insert(Record.Id);
  const Feedback Signals = Options.Signals;
  const CompilerIdentity Tested = Options.Judging.tested();
  errs() << formatv(
      "Testing LLVM {0}{1}, {2} assertions. Feedback{3}: {4}.\n",
      Tested.Version, Tested.Path.empty() ? "" : " in " + Tested.Path,
      Tested.HasAssertions ? "with" : "without",
      Tested.Path.empty() ? "" : " from LLVM " + llvmVersion(),
      Signals.Dag ? (Signals.Edges ? "DAG probe and edges" : "DAG probe")
                  : (Signals.Edges ? "edges" : "none"));
  errs() << formatv(
      "Fuzzing {0} with {1}, seed {2}, in {3}\n",
      join(map_range(Options.Configs.targets(),
                     [](const TargetFamily *Target) { return Target->Name; }),
           ", "),
      counted(Options.Jobs, "job"), Options.Seed, Store.directory().root());
}

static std::string wholeSeconds(absl::Duration Time) {
  return Time < absl::Seconds(1)
             ? "0s"
             : absl::FormatDuration(absl::Trunc(Time, absl::Seconds(1)));
}

void RunDisplay::onProgress(const CampaignState &State, absl::Duration Elapsed,
                            size_t Findings) {
  Status.update([&] {
    const std::string Time =
        Options.Time == absl::InfiniteDuration()
            ? wholeSeconds(Elapsed) + " so far"
            : wholeSeconds(Options.Time - Elapsed) + " left";
    return formatv(
               "{0} | {1:F0} inputs/s | coverage {2} | corpus {3} | {4}", Time,
               static_cast<double>(State.Runs) / absl::ToDoubleSeconds(Elapsed),
               State.Features.Count.load(), State.CorpusSize.load(),
               counted(Findings, "new finding"))
        .str();
  });
}

void RunDisplay::onFinding(const Entry &Found) {
  Status.clear();
  if (Json)
    printJson(toJSON(Found));
  else
    errs() << formatv("New: {0}  {1}  {2}\n", Found.Record.Id,
                      Found.Record.Target, Found.Record.Title);
}

void RunDisplay::onWarning(const std::string &Message) {
  Status.clear();
  printWarning(Message);
}

static double share(uint64_t Part, uint64_t Whole) {
  return Whole ? static_cast<double>(Part) / static_cast<double>(Whole) : 0;
}

void RunDisplay::printYields(const CampaignState &State) const {
  auto Heading = [&](StringRef Sort) {
    if (!Json)
      outs() << formatv(
          "\n{0,-24} {1,9} {2,9} {3,8} {4,13} {5,9} {6,9} {7,7}\n", Sort,
          "INPUTS", "EXECUTED", "SECONDS", "NEW COVERAGE", "FAILURES",
          "FINDINGS", "WEIGHT");
  };
  auto Print = [&](StringRef Key, StringRef Name, const Yield &Earned,
                   double Boost) {
    const double Seconds =
        absl::ToDoubleSeconds(absl::Nanoseconds(Earned.Nanoseconds));
    if (Json)
      printJson(json::Object{{Key, Name},
                             {"inputs", Earned.Runs},
                             {"executed", Earned.Executed},
                             {"seconds", Seconds},
                             {"new_coverage", Earned.NewCoverage},
                             {"failures", Earned.Failures},
                             {"found", Earned.NewFindings},
                             {"boost", Boost}});
    else
      outs() << formatv(
          "{0,-24} {1,9} {2,9} {3,8:F1} {4,13:P1} {5,9:P1} {6,9} {7,6:F2}x\n",
          Name, Earned.Runs, Earned.Executed, Seconds,
          share(Earned.NewCoverage, Earned.Runs),
          share(Earned.Failures, Earned.Runs), Earned.NewFindings, Boost);
  };
  Heading("SOURCE");
  for (const Share &Each : Options.Sources)
    Print("source", nameOf(Each.Source),
          State.SourceYields[static_cast<size_t>(Each.Source)], 1);
  Heading("MUTATOR");
  for (const MutationKind &Kind : mutationKinds())
    Print("mutator", Kind.Name, State.Yields[Kind.index()],
          boostOf(State.Yields, Kind.index()));
}

void RunDisplay::onEnd(const CampaignState &State, const RunRecord &Run) {
  Status.clear();
  const std::vector<Entry> Entries = listEntries(Store, Options.Known);
  auto Count = [&](auto Holds) {
    return count_if(Entries, [&](const Entry &Each) {
      return Each.Record.isConfirmed() && Holds(Each);
    });
  };
  const int64_t Findings = Count([](const Entry &) { return true; });
  const int64_t New = Count([&](const Entry &Each) {
    return Each.Status != FindingStatus::Muted &&
           none_of(Each.Members, [&](const Finding &Member) {
             return Earlier.contains(Member.Id) ||
                    any_of(Member.FormerIds,
                           [&](StringRef Id) { return Earlier.contains(Id); });
           });
  });
  const int64_t Regressions =
      Count([](const Entry &Each) { return Each.RegressedInLatest; });
  const double Speed = static_cast<double>(State.Runs) / Run.Seconds;
  int64_t Declined = 0;
  json::Object Causes;
  std::string CauseList;
  for (const auto &[Cause, Inputs] : Run.Declined) {
    Declined += Inputs;
    Causes[Cause] = Inputs;
    CauseList += formatv("\n  {0,7} {1}", Inputs, Cause);
  }

  const int64_t Swept =
      count_if(Run.Swept, [](const auto &Each) { return Each.second > 0; });
  const SweepProgress Sweep =
      Run.Sweep.empty() ? SweepProgress() : sweepProgressOf(Store.runs());
  const size_t Pending =
      listDirectory(Store.directory().path("pending")).size();
  if (Options.Change)
    Reviewed = Review::of(Options, State, Entries);
  if (Stats)
    printYields(State);
  if (Json) {
    json::Object Summary{
        {"runs", State.Runs.load()},
        {"runs_per_second", Speed},
        {"findings", Findings},
        {"new_findings", New},
        {"unconfirmed", static_cast<int64_t>(Entries.size()) - Findings},
        {"seconds", Run.Seconds},
        {"codegen_seconds",
         static_cast<double>(State.CodegenMilliseconds) / 1000},
        {"triage_seconds",
         static_cast<double>(State.TriageMilliseconds) / 1000},
        {"vectorized",
         State.SourceYields[static_cast<size_t>(SourceKind::Vectorizers)]
             .Executed},
        {"coverage", State.Features.Count.load()},
        {"corpus", State.CorpusSize.load()},
        {"mean_instructions", share(State.Instructions, State.Written)},
        {"unsupported", State.Unsupported.load()},
        {"known_hits", State.KnownHits.load()},
        {"slow", State.Slow.load()},
        {"executed", State.Executed.load()},
        {"rewrites", State.Rewrites.load()},
        {"rewrites_executed", State.RewritesExecuted.load()},
        {"sweep", toJSON(Sweep)},
        {"sweep_held_back", State.Sweep.HeldBack.load()},
        {"tests_swept", Swept},
        {"tests_unusable", static_cast<int64_t>(Run.Swept.size()) - Swept},
        {"declined", Declined},
        {"declined_by_cause", std::move(Causes)},
        {"regressions", Regressions},
        {"cannot_tell", State.CannotTell.load()},
        {"pending", Pending},
        {"unexamined", State.Unexamined.load()},
        {"unreadable", Run.Unreadable},
        {"llvm", Run.Llvm},
        {"seed", Options.Seed}};
    if (Reviewed) {
      addPatchKeys(Summary, *Reviewed, Options, State);
      printPatchSummary(errs(), Options, State);
      errs() << "\n" << describeReview(*Reviewed, Options);
    }
    printJson(std::move(Summary));
    return;
  }
  outs() << formatv(
      "\nCompiled {0} in {1}, {2:F0} a second: {3:P1} unsupported, {4:P1} on "
      "known bugs. Coverage {5}, corpus {6}.\n",
      counted(State.Runs, "input"), wholeSeconds(absl::Seconds(Run.Seconds)),
      Speed, share(State.Unsupported, State.Runs),
      share(State.KnownHits, State.Runs), State.Features.Count.load(),
      State.CorpusSize.load());
  if (Options.Executes)
    outs() << formatv("Executed {0}, and declined {1}{2}{3}\n",
                      State.Executed.load(), Declined, Declined ? ":" : ".",
                      CauseList);
  if (State.RewritesExecuted)
    outs() << formatv("Fired {0} of LLVM's, and executed the code of {1}.\n",
                      counted(State.Rewrites, "rewrite"),
                      State.RewritesExecuted.load());
  for (const std::string &Line : describe(Reviewed ? SweepProgress() : Sweep))
    outs() << Line << "\n";
  if (!Run.Swept.empty())
    outs() << formatv(
        "Swept {0}. {1} more could not be read, or are for other targets.\n",
        counted(Swept, "test file"), Run.Swept.size() - Swept);
  if (Pending)
    outs() << formatv("There was no time to judge {0}, which wait in pending/ "
                      "for the next run.\n",
                      counted(Pending, "failing input"));
  if (Run.Unreadable)
    outs() << "Could not read " << counted(Run.Unreadable, "stored input")
           << ", which stay in the corpus.\n";
  if (Options.Triaging.Baseline)
    outs() << formatv("Against LLVM {0}: {1}, and {2} of \"cannot tell\".\n",
                      Options.Triaging.Baseline->identity().Version,
                      counted(Regressions, "regression"),
                      counted(State.CannotTell, "case"));
  outs() << formatv("{0}, {1} new.{2}\n\n", counted(Findings, "finding"), New,
                    Findings
                        ? " For a report to file: lanefuzz show ID --dir " +
                              shellQuoted(Store.directory().root())
                        : "");
  if (!Reviewed)
    return printShortList(Entries);
  printPatchSummary(outs(), Options, State);
  outs() << "\n" << describeReview(*Reviewed, Options);
}

} // namespace lanefuzz
