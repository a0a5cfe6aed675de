#include "support/Process.h"

#include "support/Files.h"
#include "support/Pattern.h"
#include "support/Shared.h"

#include "support/Clock.h"
#include "support/Confinement.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"
#include <sched.h>

#include <array>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

static volatile sig_atomic_t Stop = 0;
/// The signal with which a parent passes a stop on to a child of ours.
constexpr int PassedOnStop = SIGUSR1;

void requestStop() { Stop = 1; }
static std::optional<Deadline> StopAt;
bool stopRequested() { return Stop != 0 || (StopAt && StopAt->hasPassed()); }

TimeLimit::TimeLimit(Deadline End) { StopAt = End; }
TimeLimit::~TimeLimit() { StopAt.reset(); }

static void stopOn(int Signal, int Flags) {
  struct sigaction Action = {};
  Action.sa_handler = [](int) { requestStop(); };
  Action.sa_flags = SA_RESTART | Flags;
  sigaction(Signal, &Action, nullptr);
}

void stopOnSignals() {
  // Supervisors such as timeout(1) send SIGTERM twice, so only Ctrl-C
  // escalates.
  stopOn(SIGINT, SA_RESETHAND);
  stopOn(SIGTERM, 0);
  stopOn(PassedOnStop, 0);
}

void passStopTo(pid_t Child) { kill(Child, PassedOnStop); }

/// Ties a new process to \p Parent, and leaves the signals to stop to that.
static void settleAsChildOf(pid_t Parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != Parent)
    _exit(1);
  signal(SIGINT, SIG_IGN);
  signal(SIGTERM, SIG_IGN);
}

static pid_t started(pid_t Child) {
  if (Child < 0)
    report_fatal_error("cannot start a process: " + Twine(sys::StrError()),
                       false);
  return Child;
}

pid_t forkChild(function_ref<int()> Body) {
  outs().flush();
  const pid_t Parent = getpid();
  if (const pid_t Child = started(fork()))
    return Child;
  settleAsChildOf(Parent);
  StopAt.reset();
  _exit(Body());
}

pid_t startProgram(const std::string &Program,
                   const std::vector<std::string> &Arguments,
                   const Surrounding &With, int &StartError) {
  std::vector<const char *> Argv(Arguments.size() + 1), Variables;
  transform(Arguments, Argv.begin(), std::mem_fn(&std::string::c_str));
  for (char **Each = environ; *Each && With.KeepsVariables; ++Each)
    Variables.push_back(*Each);
  Variables.insert(Variables.end(), {With.DefaultVariable, nullptr});
  const pid_t Parent = getpid();
  auto Start = [&] {
    settleAsChildOf(Parent);
    if (With.Prepare())
      execve(Program.c_str(), const_cast<char **>(Argv.data()),
             const_cast<char **>(Variables.data()));
    StartError = errno;
    return 127;
  };
  // The child borrows our memory, as a copy of a job's page tables takes longer
  // than llc does.
  alignas(64) std::array<char, 1U << 17> Stack;
  return started(clone(
      [](void *Own) -> int { _exit((*static_cast<decltype(Start) *>(Own))()); },
      Stack.data() + Stack.size(), CLONE_VM | CLONE_VFORK | SIGCHLD, &Start));
}

std::array<int, 2> makeSocketPair(int Type) {
  std::array<int, 2> Sockets = {};
  if (socketpair(AF_UNIX, Type | SOCK_CLOEXEC, 0, Sockets.data()) != 0)
    report_fatal_error("cannot make a socket: " + Twine(sys::StrError()),
                       false);
  return Sockets;
}

void forbidCoreDumps() {
  // Linux ignores a limit of 0 when it pipes dumps to a handler. It takes 1 as
  // a sign not to, and that is too small for a file as well.
  const rlimit Least = {1, 1};
  if (setrlimit(RLIMIT_CORE, &Least) != 0)
    prctl(PR_SET_DUMPABLE, 0);
}

int waitFor(pid_t Child) {
  int Status = 0;
  sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0);
  return Status;
}

bool waitUntilReadable(int Descriptor, absl::Duration Timeout) {
  const Deadline End(systemClock(), Timeout);
  pollfd Watched = {Descriptor, POLLIN, 0};
  // Short waits, because a stop may come just before one begins.
  do {
    const absl::Duration Wait =
        std::clamp(End.left(), absl::ZeroDuration(), absl::Milliseconds(200));
    if (poll(&Watched, 1, static_cast<int>(absl::ToInt64Milliseconds(Wait))) >
        0)
      return true;
  } while (!stopRequested() && !End.hasPassed());
  return false;
}

static void applyLimits(const ProcessLimits &Limits) {
  if (const rlimit Size = {Limits.OutputMegabytes * Megabyte,
                           Limits.OutputMegabytes * Megabyte};
      Size.rlim_cur)
    setrlimit(RLIMIT_FSIZE, &Size);
  auto Set = [](auto Resource, rlim_t Soft, rlim_t Hard) {
    const rlimit Limit = {Soft, Hard};
    setrlimit(Resource, &Limit);
  };
  const rlim_t Seconds =
      absl::ToInt64Seconds(absl::Ceil(Limits.CpuTime, absl::Seconds(1)));
  Set(RLIMIT_CPU, Seconds, Seconds + 1);
  forbidCoreDumps();
  if (Limits.Megabytes)
    Set(RLIMIT_DATA, Limits.Megabytes * Megabyte, Limits.Megabytes * Megabyte);
}

absl::StatusOr<ProcessResult>
runProgram(const std::vector<std::string> &Arguments, StringRef Input,
           const ProcessLimits &Limits) {
  const ErrorOr<std::string> Program =
      sys::findProgramByName(Arguments.front());
  if (!Program || !sys::fs::can_execute(*Program))
    return failure(Arguments.front() + ": no such program");
  const std::array<MemoryFile, 3> Streams;
  Streams[0].assign(Input);
  int StartError = 0;
  // The child holds the write end, so the read end wakes when the child ends.
  std::array<int, 2> Lifeline = {};
  if (pipe2(Lifeline.data(), O_CLOEXEC) != 0)
    return failure("cannot make a pipe: " + sys::StrError());
  auto Prepare = [&] {
    setpgid(0, 0);
    for (int Stream = 0; Stream < 3; ++Stream)
      dup2(Streams[Stream].descriptor(), Stream);
    fcntl(Lifeline[1], F_SETFD, 0);
    applyLimits(Limits);
    return !Limits.IsConfined || confineProcess(Program->c_str());
  };
  // LLVM's tools would take seconds to name the frames of a crash.
  const pid_t Child = startProgram(
      *Program, Arguments,
      {Prepare, "LLVM_DISABLE_SYMBOLIZATION=1", !Limits.IsConfined},
      StartError);
  close(Lifeline[1]);
  // The limit on wall time is only for a program that is stuck without working.
  const bool Ended =
      waitUntilReadable(Lifeline[0], 10 * Limits.CpuTime + absl::Minutes(1));
  close(Lifeline[0]);
  if (!Ended) {
    kill(-Child, SIGKILL);
    kill(Child, SIGKILL);
  }
  int Status = 0;
  rusage Usage = {};
  sys::RetryAfterSignal(-1, wait4, Child, &Status, 0, &Usage);
  if (StartError)
    return failure(Arguments.front() + ": " + sys::StrError(StartError));

  ProcessResult Result;
  Result.ExitStatus = WIFEXITED(Status) ? WEXITSTATUS(Status) : 0;
  Result.Signal = WIFSIGNALED(Status) ? WTERMSIG(Status) : 0;
  Result.Interrupted = !Ended && stopRequested();
  const absl::Duration Used = absl::DurationFromTimeval(Usage.ru_utime) +
                              absl::DurationFromTimeval(Usage.ru_stime);
  Result.OutOfTime =
      !Result.Interrupted && !Result.succeeded() &&
      (!Ended || Result.Signal == SIGXCPU || Used >= 0.95 * Limits.CpuTime);
  Result.Output = Streams[1].contents();
  Result.Errors = Streams[2].contents(16 * Megabyte);
  return Result;
}

std::string shellQuoted(StringRef Word) {
  static const RE2 Quote("'");
  if (!Word.empty() && all_of(Word, [](char C) {
        return isAlnum(C) || StringRef("_+=,./:@-").contains(C);
      }))
    return Word.str();
  return "'" + replaceAll(Word.str(), Quote, R"('\\'')") + "'";
}

} // namespace lanefuzz
