#include "fuzzers/Campaign.h"

#include "fuzzers/Job.h"
#include "support/Process.h"
#include "support/Shared.h"

#include "absl/time/clock.h"
#include "llvm/Support/Errno.h"

#include <csignal>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

namespace {
class Campaign {
public:
  Campaign(const Ledger &Book, const CampaignOptions &Options,
           CampaignObserver &Observer)
      : Book(Book), Options(Options), Observer(Observer) {}
  absl::Status run();

private:
  void startJob(unsigned Index);
  void receiveEvents();
  void announce(StringRef Id);
  void reapJobs();
  void saveRun();
  void fail(const absl::Status &Why);

  const Ledger &Book;
  const CampaignOptions &Options;
  CampaignObserver &Observer;
  const absl::Time Start = absl::Now();
  const Shared<CampaignState> State;
  RunRecord Run = RunRecord::start("run", Options.Batch);
  std::array<int, 2> Events = {};
  /// The running jobs, with their indices.
  std::map<pid_t, unsigned> Jobs;
  unsigned Restarts = 0;
  /// The ids and essences of the findings that need no announcement.
  StringSet<> Listed;
  size_t Announced = 0;
  absl::Status Outcome;
};
} // namespace

void Campaign::startJob(unsigned Index) {
  const JobContext Context = {
      Book,     Options,
      *State,   Start + Options.Time,
      Index,    stableHash(Options.Seed, Index, Restarts),
      Events[1]};
  Jobs[forkChild([&]() -> int { runJob(Context); })] = Index;
}

void Campaign::fail(const absl::Status &Why) {
  Outcome.Update(Why);
  if (!Why.ok())
    requestStop();
}

void Campaign::announce(StringRef Id) {
  const absl::StatusOr<Finding> Record = Book.find(Id);
  if (!Record.ok() || !Record->isConfirmed())
    return;
  const bool IsNewEssence =
      Record->Essence.empty() || Listed.insert(Record->Essence).second;
  if (!Listed.insert(Id).second || !IsNewEssence ||
      Options.Known.noteFor(*Record))
    return;
  ++Announced;
  Observer.onFinding(*Record, Book.reproducer(*Record));
}

void Campaign::receiveEvents() {
  std::array<char, 4096> Message;
  for (ssize_t Size = 0; (Size = recv(Events[0], Message.data(), Message.size(),
                                      MSG_DONTWAIT)) > 0;) {
    const std::string Text(Message.data() + 1, Size - 1);
    switch (static_cast<JobEvent>(Message[0])) {
    case JobEvent::Hit:
      ++Run.Hits[Text];
      break;
    case JobEvent::Ready:
      announce(Text);
      break;
    case JobEvent::Regression:
      if (!is_contained(Run.Regressions, Text))
        Run.Regressions.push_back(Text);
      break;
    case JobEvent::Declined:
      ++Run.Declined[Text];
      break;
    case JobEvent::Warning:
      Observer.onWarning(Text);
      break;
    case JobEvent::Error:
      fail(failure(Text));
      break;
    }
  }
}

void Campaign::reapJobs() {
  constexpr unsigned MaxRestarts = 20;
  for (const auto &[Job, Index] : std::map(Jobs)) {
    int Status = 0;
    if (waitpid(Job, &Status, WNOHANG) != Job)
      continue;
    Jobs.erase(Job);
    if (Status == 0 || stopRequested())
      continue;
    const std::string How =
        WIFSIGNALED(Status) ? strsignal(WTERMSIG(Status)) : "it exited";
    if (++Restarts > MaxRestarts) {
      fail(
          failure("jobs keep dying (" + How + "), which is a bug in lanefuzz"));
    } else {
      Observer.onWarning("a job died (" + How + "), and starts again");
      startJob(Index);
    }
  }
}

void Campaign::saveRun() {
  Run.Seconds = absl::ToDoubleSeconds(absl::Now() - Start);
  Run.Inputs = static_cast<int64_t>(State->Runs);
  // Ever rarer points keep the record of a long run small.
  if (Run.Progress.empty() || Jobs.empty() ||
      Run.Seconds > 1.05 * static_cast<double>(Run.Progress.back().front()))
    Run.Progress.push_back({static_cast<int64_t>(Run.Seconds), Run.Inputs,
                            static_cast<int64_t>(State->Features.Count),
                            static_cast<int64_t>(Announced),
                            static_cast<int64_t>(State->KnownHits)});
  Run.Tried = State->Operations.rows();
  Run.Unfinished = !Jobs.empty();
  fail(Book.store(Run));
}

absl::Status Campaign::run() {
  for (const Finding &Record : Book.findings())
    if (Record.isConfirmed())
      for (const std::string &Name : {Record.Id, Record.Essence})
        Listed.insert(Name);
  State->CorpusSize = Book.directory().corpusFiles().size();
  Run.Unfinished = true;
  RETURN_IF_ERROR(Book.store(Run));
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, Events.data()) != 0)
    return failure("cannot make a socket: " + sys::StrError());
  for (unsigned Index = 0; Index < Options.Jobs; ++Index)
    startJob(Index);

  // A job that is in a long compile at the deadline gets this long to end it.
  const absl::Time Overdue = Start + Options.Time + absl::Seconds(4);
  for (absl::Time Saved = Start; !Jobs.empty();) {
    pollfd Watched = {Events[0], POLLIN, 0};
    poll(&Watched, 1, 100);
    if (stopRequested() || absl::Now() > Overdue)
      for (const pid_t Job : make_first_range(Jobs))
        passStopTo(Job);
    reapJobs();
    receiveEvents();
    if (Jobs.empty() || absl::Now() > Saved + absl::Seconds(3)) {
      saveRun();
      Saved = absl::Now();
    }
    Observer.onProgress(*State, absl::Now() - Start, Announced);
  }
  for_each(Events, close);
  Observer.onEnd(*State, Run);
  return Outcome;
}

absl::Status runCampaign(const Ledger &Book, const CampaignOptions &Options,
                         CampaignObserver &Observer) {
  return Campaign(Book, Options, Observer).run();
}

} // namespace lanefuzz
