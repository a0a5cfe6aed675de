#include "cli/Aiming.h"
#include "cli/Command.h"
#include "cli/FailOn.h"
#include "cli/PatchSummary.h"
#include "cli/RunDisplay.h"
#include "compat/Version.h"
#include "fuzzers/campaign/ForkedJobs.h"
#include "fuzzers/search/sources/Tests.h"
#include "ir/MainOperations.h"
#include "sandbox/HookCheck.h"
#include "support/Process.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct RunOptions {
  absl::Duration Time = absl::Minutes(10);
  uint64_t Runs = 0, Jobs = 1, Seed = 0, ExecutePercent = 80;
  std::string Tests, Summary;
  uint64_t Shard = 0, Shards = 1;
  std::vector<const TargetFamily *> Targets;
  std::string Feedback = "all", Source = "all";
  bool NoSeeds = false, NoSteering = false, NoTriage = false, Stats = false;
  bool NoShortcuts = false;
  FailOn Failing;
  Aiming Aims;
};
} // namespace

/// Fails if code can be run for none of the targets.
static absl::Status checkEmulators(const CampaignOptions &Options) {
  Executor Emulators(Options.Judging.Runner);
  absl::Status Problem;
  for (const TargetFamily *Target : Options.Configs.targets())
    if (Problem = Emulators.check(baseConfig(*Target)); Problem.ok())
      break;
  return Problem;
}

static void warnOfSilentHooks() {
  Sandbox Linked;
  if (const std::vector<StringRef> Silent = findSilentHooks(Linked);
      !Silent.empty())
    printWarning("these hooks of the DAG probe are off, so feedback and "
                 "signatures are coarser: " +
                 join(Silent, ", "));
}

static Wishes wishesOf(const Command &C, const RunOptions &O,
                       const CampaignOptions &Options) {
  Wishes Asked = {.At = O.Aims.aimOf(Options), .Shortcuts = !O.NoShortcuts};
  if (!Options.Executes || C.wasGiven("--execute-share"))
    Asked.ExecutionShare =
        Options.Executes ? static_cast<double>(O.ExecutePercent) / 100 : 0;
  if (O.Source == "vectorizer" || O.Source == "sweep")
    Asked.Only =
        O.Source == "sweep" ? SourceKind::Sweep : SourceKind::Vectorizers;
  if (O.Source == "mutators" || Options.Wanted.isSet())
    Asked.Without = {SourceKind::Sweep, SourceKind::Corners,
                     SourceKind::Deeper};
  if (O.Source == "mutators")
    Asked.Without.push_back(SourceKind::Vectorizers);
  return Asked;
}

/// Changes with the LLVM under test, with this program, and with what is asked
/// of each input.
static std::string editionOf(const CampaignOptions &Options) {
  const CompilerIdentity Tested = Options.Judging.tested();
  sys::fs::file_status File;
  std::ignore = sys::fs::status(Tested.Path, File);
  return join_items(
      ' ', Tested.Version,
      std::to_string(sys::toTimeT(File.getLastModificationTime())),
      llvmBuildId(), Options.Executes ? "run" : "compile");
}

static ExitStatus run(const Command &C, RunOptions &O) {
  if (!C.wasGiven("--patch") &&
      (!O.Summary.empty() || O.Failing.asksFor("inconclusive")))
    return failure("--summary and --fail-on inconclusive need --patch");
  RETURN_IF_ERROR(O.Aims.readPatch(C, O.Targets));
  LET_OR_RETURN(Configs, Configurations::create(O.Targets, C.Overrides));
  if (O.Feedback == "edges" && !hasEdgeCounters())
    return failure("--feedback edges needs an LLVM from scripts/build-llvm.sh");
  CampaignOptions Options = {
      .Configs = std::move(Configs),
      .Time =
          O.Runs && !C.wasGiven("--time") ? absl::InfiniteDuration() : O.Time,
      .Runs = O.Runs ? O.Runs : UINT64_MAX,
      .Jobs = static_cast<unsigned>(O.Jobs),
      .Seed = C.wasGiven("--seed") ? O.Seed : std::random_device()(),
      .Batch = C.Batch,
      .Judging = C.Judging,
      .Executes = O.ExecutePercent > 0,
      .Signals = {.Dag = O.Feedback == "all" || O.Feedback == "dag",
                  .Edges = hasEdgeCounters() &&
                           (O.Feedback == "all" || O.Feedback == "edges")},
      .UseSeeds = !O.NoSeeds,
      .Steer = !O.NoSteering,
      .KeepsPasses = !O.NoShortcuts,
      .Triage = !O.NoTriage,
      .Known = C.Known};
  LET_OR_RETURN(Triaging, C.triageOptions());
  Options.Triaging = std::move(Triaging);
  if (C.Baseline.empty() && O.Failing.asksFor("regression"))
    printWarning("without --baseline, no finding can be a regression");
  RETURN_IF_ERROR(O.Aims.apply(C, Options));
  Options.Triaging.Cpu = C.Overrides.get("mcpu");
  Options.KeepsToC = C.Overrides.has("mcpu") && !Options.Wanted.isSet() &&
                     !Options.Change && findRareOption(C.Overrides).empty() &&
                     !C.Overrides.isOn("global-isel");
  warnOfSilentHooks();
  if (absl::Status Ready =
          O.ExecutePercent ? checkEmulators(Options) : absl::OkStatus();
      !Ready.ok()) {
    if (!C.Judging.Runner.empty())
      return Ready;
    printWarning("execution is off: " + messageOf(Ready));
    Options.Executes = false;
  }
  Options.Sources = scheduleFor(wishesOf(C, O, Options));
  LET_OR_RETURN(Store, C.claimLedger());
  if (!O.Tests.empty()) {
    LET_OR_RETURN(Files, planTests(O.Tests, Store, O.Shard, O.Shards));
    Options.Tests = std::move(Files);
    if (Options.Change)
      putNearestFirst(Options.Tests, O.Aims.keywords());
  }
  if (is_contained(map_range(Options.Sources, std::mem_fn(&Share::Source)),
                   SourceKind::Sweep))
    Options.Sweep = planSweep(Options.Configs, editionOf(Options), Store.runs(),
                              O.Shard, O.Shards);
  stopOnSignals();
  RunDisplay Display(Store, Options, C.Json, O.Stats);
  ForkedJobs Launcher;
  O.Aims.print(C.Json);
  RETURN_IF_ERROR(
      runCampaign(Store, Options, Launcher, Display, systemClock()));
  if (Display.Reviewed && !O.Summary.empty())
    RETURN_IF_ERROR(
        writeFile(O.Summary, describeReview(*Display.Reviewed, Options)));
  return O.Failing.statusFor(listEntries(Store, C.Known),
                             Display.Reviewed &&
                                 Display.Reviewed->Verdict ==
                                     ReviewVerdict::Inconclusive);
}

void defineRun(Command &C) {
  auto &O = C.state<RunOptions>();
  // Mutants are small, and each hit of a known hang costs this much.
  C.Judging.Compiles.Limits.CpuTime /= llvmHasAssertions() ? 2 : 4;
  C.Judging.Compiles.Limits.Megabytes /= 2;
  C.usesDirectory()
      .option("--time", O.Time,
              "How long to fuzz; unlimited if only --runs is given")
      .option("--runs", O.Runs, "Stop after this many inputs", 1)
      .option("-j,--jobs", O.Jobs, "Cores to use", 1, 1024)
      .option("--target", O.Targets, "What to fuzz (default: the 64-bit ones)")
      .option("--seed", O.Seed, "Seeds the random choices (default: at random)")
      .flag("--no-seeds", O.NoSeeds, "Leave out the built-in corpus")
      .option(
          "--tests", O.Tests,
          "Execute LLVM's tests in this folder, and sweep their near misses")
      .option("--shard", O.Shard,
              "Which part of those tests and of the sweep to take; the "
              "remainder by --shards counts")
      .option("--shards", O.Shards, "How many parts there are", 1)
      .testsLlc()
      .comparesCompilers()
      .usesClang();
  O.Aims.define(C);
  C.option("--summary", O.Summary,
           "Write the verdict on the patch to this file, as Markdown");
  O.Failing.define(C, /*ReviewsPatches=*/true);
  C.option("--source", O.Source, "Where new inputs come from")
      .oneOf({"all", "mutators", "vectorizer", "sweep"})
      .usesKnownBugs()
      .usesBatch()
      .option("--execute-share", O.ExecutePercent,
              "The percentage of the time for running code; 0 for none", 0, 98)
      .usesRunner()
      .flag("--stats", O.Stats,
            "Show what each source and each mutator has earned")
      .option("--feedback", O.Feedback, "What counts as coverage")
      .oneOf({"all", "dag", "edges", "none"})
      .flag("--no-steering", O.NoSteering,
            "Do not avoid known bugs, or reweigh the mutators")
      .flag("--no-shortcuts", O.NoShortcuts,
            "Put every input through all passes and checks; much slower")
      .flag("--no-triage", O.NoTriage, "Record findings without reducing them")
      .compiles();
  C.Body = [&] { return run(C, O); };
}

} // namespace lanefuzz
