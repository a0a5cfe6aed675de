#include "fuzzers/campaign/Campaign.h"

#include "report/StoredReports.h"
#include "support/Process.h"
#include "support/Shared.h"
#include "triage/versions/Retest.h"

using namespace llvm;

namespace lanefuzz {

namespace {

class Campaign {
public:
  Campaign(const Ledger &Store, const CampaignOptions &Options,
           JobLauncher &Launcher, CampaignObserver &Observer, const Clock &Time)
      : Store(Store), Options(Options), Launcher(Launcher), Observer(Observer),
        Time(Time) {}

  absl::Status run();

private:
  void startJob(unsigned Index);
  void handle(const JobLauncher::Message &News);
  void restart(const JobLauncher::Message &Death);
  void announce(StringRef Id);
  void saveRun();
  bool isStopping() const { return stopRequested() || !Outcome.ok(); }

  const Ledger &Store;
  const CampaignOptions &Options;
  JobLauncher &Launcher;
  CampaignObserver &Observer;
  const Clock &Time;
  const absl::Time Start = Time.now();
  const Deadline End{Time, Options.Time};
  const Shared<CampaignState> State;
  RunRecord Run = RunRecord::start("run", Options.Batch, Time);
  unsigned Running = 0;
  std::vector<absl::Time> Deaths;
  /// The ids of the findings that need no announcement.
  StringSet<> Listed;
  StringSet<> Unreadable;
  size_t Announced = 0;
  absl::Status Outcome;
};

} // namespace

void Campaign::startJob(unsigned Index) {
  ++Running;
  Launcher.start({Store, Options, *State, Time, End, Index,
                  stableHash(Options.Seed, Index, Deaths.size())});
}

void Campaign::announce(StringRef Id) {
  const absl::StatusOr<Finding> Record = Store.find(Id);
  if (!Record.ok() || Listed.contains(Id))
    return;
  // The bug that it belongs to may be old, muted or announced already.
  const std::vector<Entry> Entries = listEntries(Store, Options.Known, &Run);
  const auto Place =
      find_if(Entries, [&](const Entry &Each) { return Each.answersTo(Id); });
  if (Place == Entries.end())
    return;
  const Entry &Found = *Place;
  Outcome.Update(storeReports(Store, Found));
  if (!Record->isConfirmed())
    return;
  const bool IsNews = none_of(Found.Members, [&](const Finding &Each) {
    return Listed.contains(Each.Id) ||
           any_of(Each.FormerIds,
                  [&](StringRef Old) { return Listed.contains(Old); });
  });
  Listed.insert(Id);
  if (!IsNews || Found.Status == FindingStatus::Muted)
    return;
  ++Announced;
  Observer.onFinding(Found);
}

void Campaign::restart(const JobLauncher::Message &Death) {
  std::string How = Death.Text;
  // A job that was killed from outside has nothing to tell.
  if (!Death.Stack.empty()) {
    const std::string Path =
        Store.directory().path("deaths/" + contentName(Death.Stack, 10));
    Outcome.Update(writeFile(Path + ".bc", Death.Input));
    Outcome.Update(
        writeFile(Path + ".txt", Death.Text + "\n" + Death.Stack + "\n"));
    How += "; see " + Path + ".txt";
  }
  // A few deaths may come from outside, and a long run can gather many.
  constexpr unsigned MaxDeaths = 20;
  Deaths.push_back(Time.now());
  if (Deaths.size() > MaxDeaths &&
      Time.now() - Deaths.end()[-1 - static_cast<int>(MaxDeaths)] <
          absl::Minutes(10))
    return Outcome.Update(
        failure("jobs keep dying (" + How + "), which is a bug in lanefuzz"));
  Observer.onWarning("a job died (" + How + "), and starts again");
  startJob(Death.Job);
}

void Campaign::handle(const JobLauncher::Message &News) {
  const std::string &Text = News.Text;
  switch (News.Event) {
  case JobEvent::Hit:
    ++Run.Hits[Text];
    break;
  case JobEvent::Ready:
    return announce(Text);
  case JobEvent::Regression:
    if (!is_contained(Run.Regressions, Text))
      Run.Regressions.push_back(Text);
    break;
  case JobEvent::Passed:
    return noteRetest(Run, Text, RetestOutcome::Passes);
  case JobEvent::StillFails:
    return noteRetest(Run, Text, RetestOutcome::Fails);
  case JobEvent::TestSwept:
  case JobEvent::TestUnusable:
    Run.Swept[Text] += News.Event == JobEvent::TestSwept;
    break;
  case JobEvent::Unreadable:
    if (constexpr int MaxNamed = 20;
        Unreadable.insert(Text).second && ++Run.Unreadable <= MaxNamed)
      Observer.onWarning("skipping " + Text);
    break;
  case JobEvent::Warning:
    return Observer.onWarning(Text);
  case JobEvent::Error:
    return Outcome.Update(failure(Text));
  case JobEvent::Ended:
  case JobEvent::Died:
    --Running;
    if (News.Event == JobEvent::Died && !isStopping())
      restart(News);
  }
}

void Campaign::saveRun() {
  Run.Seconds = absl::ToDoubleSeconds(Time.now() - Start);
  Run.Inputs = static_cast<int64_t>(State->Runs);
  // Ever rarer points keep the record of a long run small.
  if (Run.Progress.empty() || !Running ||
      Run.Seconds > 1.05 * static_cast<double>(Run.Progress.back().front()))
    Run.Progress.push_back({static_cast<int64_t>(Run.Seconds), Run.Inputs,
                            static_cast<int64_t>(State->Features.Count),
                            static_cast<int64_t>(Announced),
                            static_cast<int64_t>(State->KnownHits)});
  for (const auto &[Why, Count] : enumerate(State->Declined))
    if (Count)
      Run.Declined[nameOf(static_cast<Cause>(Why)).str()] =
          static_cast<int64_t>(Count);
  State->Sweep.record(Options.Sweep, Run);
  Run.Tried = State->Operations.rows();
  Run.Unfinished = Running > 0;
  Outcome.Update(Store.store(Run));
}

absl::Status Campaign::run() {
  for (const Finding &Record : Store.findings())
    if (Record.isConfirmed())
      Listed.insert(Record.Id);
  State->CorpusSize = Store.directory().corpusFiles().size();
  Run.Unfinished = true;
  Run.Llvm = Options.Judging.tested().Version;
  if (Options.Triaging.Baseline)
    Run.Baseline = Options.Triaging.Baseline->identity().Version;
  RETURN_IF_ERROR(Store.store(Run));
  for (unsigned Index = 0; Index < Options.Jobs; ++Index)
    startJob(Index);

  // A job that is in a long compile at the deadline gets this long to end it.
  constexpr absl::Duration Grace = absl::Seconds(4),
                           BetweenSaves = absl::Seconds(3);
  for (Deadline NextSave(Time, BetweenSaves); Running;) {
    for (const JobLauncher::Message &News : Launcher.receive())
      handle(News);
    if (isStopping() || End.left() < -Grace)
      Launcher.stopAll();
    if (!Running || NextSave.hasPassed()) {
      saveRun();
      NextSave = {Time, BetweenSaves};
    }
    Observer.onProgress(*State, Time.now() - Start, Announced);
  }
  Observer.onEnd(*State, Run);
  return Outcome;
}

absl::Status runCampaign(const Ledger &Store, const CampaignOptions &Options,
                         JobLauncher &Launcher, CampaignObserver &Observer,
                         const Clock &Time) {
  return Campaign(Store, Options, Launcher, Observer, Time).run();
}

} // namespace lanefuzz
