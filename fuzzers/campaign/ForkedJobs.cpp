#include "fuzzers/campaign/ForkedJobs.h"

#include "fuzzers/campaign/Job.h"
#include "support/Process.h"

#include <cstring>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

static ToolchainOptions forFastCompiles(const CampaignOptions &Campaign) {
  ToolchainOptions Options = Campaign.Judging;
  // Only the linked LLVM gives feedback.
  Options.Llc.reset();
  if (!Campaign.KeepsPasses)
    return Options;
  Options.Compiles.Fast = true;
  // A known runaway fills these at every hit. A new one is judged in full.
  Options.Compiles.Limits.CpuTime /= 4;
  Options.Compiles.Limits.Megabytes /= 2;
  return Options;
}

[[noreturn]] static void becomeJob(JobContext &Context) {
  remove_fatal_error_handler();
  install_fatal_error_handler(
      [](void *Own, const char *Reason, bool) {
        static_cast<const JobContext *>(Own)->require(failure(Reason));
        _exit(0);
      },
      &Context);
  const LinkedToolchain Hasty(forFastCompiles(Context.Options)),
      Clean(Context.Options.Judging);
  // The emulators are a third of a job's memory, so both use the same.
  const Toolchain Fast = {Hasty.Tested, Hasty.Linked,       Clean.Emulators,
                          Hasty.Time,   Hasty.ArgumentSets, Hasty.Executes};
  // A patch may break a lone call too.
  if (Context.Options.Change)
    Clean.Emulators.Trusted = Context.Options.Triaging.Baseline.get();
  Context.Trail->catchSignals();

  // libFuzzer has no way to keep quiet.
  const int Nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  dup2(Nowhere, STDOUT_FILENO);
  if (!getenv("LANEFUZZ_DEBUG"))
    dup2(Nowhere, STDERR_FILENO);
  runJob(Context, Fast, Clean);
  _exit(0);
}

void ForkedJobs::start(JobContext Context) {
  Context.Send = [this](JobEvent Event, StringRef Text) {
    Jobs.post(static_cast<char>(Event), Text);
  };
  Trails[Context.Index] = std::make_unique<Shared<LastWords>>();
  Context.Trail = &**Trails[Context.Index];
  Jobs.start(Context.Index, [&]() -> int { becomeJob(Context); });
}

std::vector<JobLauncher::Message> ForkedJobs::receive() {
  const auto [Messages, Ends] = Jobs.receive(absl::Milliseconds(100));
  std::vector<Message> News;
  News.reserve(Messages.size() + Ends.size());
  for (const auto &[Event, Text] : Messages)
    News.push_back({static_cast<JobEvent>(Event), Text});
  for (const auto &[Index, Status] : Ends) {
    const LastWords &Trail = **Trails[Index];
    News.push_back(
        {Status == 0 ? JobEvent::Ended : JobEvent::Died,
         WIFSIGNALED(Status) ? strsignal(WTERMSIG(Status)) : "it exited",
         static_cast<unsigned>(Index), Trail.input().str(), Trail.stack()});
  }
  return News;
}

} // namespace lanefuzz
