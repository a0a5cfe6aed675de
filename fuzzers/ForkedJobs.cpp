#include "fuzzers/ForkedJobs.h"

#include "fuzzers/Job.h"
#include "support/Process.h"
#include "llvm/Support/Errno.h"

#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

static ToolchainOptions forFastCompiles(const CampaignOptions &Campaign) {
  ToolchainOptions Options = Campaign.Judging;
  // Only the linked LLVM gives feedback.
  Options.Llc.reset();
  if (!Campaign.Shortcuts)
    return Options;
  Options.Compiles.Fast = true;
  // A known runaway fills these at every hit. A new one is judged in full.
  Options.Compiles.Limits.CpuTime /= 4;
  Options.Compiles.Limits.Megabytes /= 2;
  return Options;
}

[[noreturn]] static void runJob(JobContext &Context) {
  remove_fatal_error_handler();
  install_fatal_error_handler(
      [](void *Own, const char *Reason, bool) {
        static_cast<const JobContext *>(Own)->require(failure(Reason));
        _exit(0);
      },
      &Context);
  const LinkedToolchain Fast(forFastCompiles(Context.Options)),
      Clean(Context.Options.Judging);
  // A patch may break a lone call too.
  if (Context.Options.Change)
    Clean.Emulators.Trusted = Context.Options.Triaging.Baseline.get();
  Context.Trail->catchSignals();
  Job Target(Context, Fast, Clean);

  // libFuzzer has no way to keep quiet.
  const int Nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  dup2(Nowhere, STDOUT_FILENO);
  if (!getenv("LANEFUZZ_DEBUG"))
    dup2(Nowhere, STDERR_FILENO);
  // Limits and crashes are the sandbox's business, and signals are ours.
  std::vector<std::string> Arguments = {
      "lanefuzz",
      "-verbosity=0",
      "-timeout=0",
      "-rss_limit_mb=0",
      "-malloc_limit_mb=0",
      "-reload=0",
      "-entropic=0",
      "-mutate_depth=12",
      "-detect_leaks=0",
      "-report_slow_units=100000000",
      "-seed=" + std::to_string(Context.Seed % INT32_MAX + 1)};
  for (const char *Signal : {"segv", "bus", "abrt", "ill", "fpe", "int", "term",
                             "xfsz", "usr1", "usr2"})
    Arguments.push_back(std::string("-handle_") + Signal + "=0");
  runLibFuzzer(Target, Arguments);
}

ForkedJobs::ForkedJobs() {
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, Sockets.data()) !=
      0)
    report_fatal_error("cannot make a socket: " + Twine(sys::StrError()),
                       false);
}

ForkedJobs::~ForkedJobs() { for_each(Sockets, close); }

void ForkedJobs::start(JobContext Context) {
  Context.Send = [Socket = Sockets[1]](JobEvent Event, StringRef Text) {
    const std::string Packet = static_cast<char>(Event) + Text.str();
    send(Socket, Packet.data(), Packet.size(), MSG_NOSIGNAL);
  };
  const auto Trail = std::make_shared<Shared<LastWords>>();
  Context.Trail = &**Trail;
  Jobs[forkChild([&]() -> int { runJob(Context); })] = {Context.Index, Trail};
}

std::vector<JobLauncher::Message> ForkedJobs::receive() {
  pollfd Watched = {Sockets[0], POLLIN, 0};
  poll(&Watched, 1, 100);
  std::vector<Message> News, Ends;
  for (const auto &[Job, Own] : std::map(Jobs)) {
    int Status = 0;
    if (waitpid(Job, &Status, WNOHANG) != Job)
      continue;
    Jobs.erase(Job);
    Ends.push_back(
        {Status == 0 ? JobEvent::Ended : JobEvent::Died,
         WIFSIGNALED(Status) ? strsignal(WTERMSIG(Status)) : "it exited",
         Own.Index, (*Own.Trail)->input().str(), (*Own.Trail)->stack()});
  }
  std::array<char, 4096> Packet;
  for (ssize_t Size = 0; (Size = recv(Sockets[0], Packet.data(), Packet.size(),
                                      MSG_DONTWAIT)) > 0;)
    News.push_back({static_cast<JobEvent>(Packet[0]),
                    std::string(Packet.data() + 1, Size - 1)});
  append_range(News, Ends);
  return News;
}

void ForkedJobs::stopAll() { for_each(make_first_range(Jobs), passStopTo); }

} // namespace lanefuzz
