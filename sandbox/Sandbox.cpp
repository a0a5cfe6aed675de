#include "sandbox/Sandbox.h"

#include "codegen/Notes.h"
#include "sandbox/Backtrace.h"
#include "sandbox/Channel.h"
#include "sandbox/Worker.h"
#include "support/Process.h"

#include "compat/Version.h"
#include "ir/Mir.h"
#include "sandbox/Llc.h"
#include "support/Clock.h"
#include "targets/Registry.h"

#include <csignal>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

Sandbox::Sandbox(const SandboxOptions &Options)
    : Compiler({llvmVersion(), llvmHasAssertions()}), Setup(Options),
      Link(std::make_unique<Channel>()) {
  initializeLlvm();
  startSupervisor();
}

Sandbox::~Sandbox() { endSupervisor(); }

void Sandbox::startSupervisor() {
  const std::array Sockets = makeSocketPair(SOCK_SEQPACKET);
  Link->ParentSocket = Sockets[0];
  Link->ChildSocket = Sockets[1];
  Link->State->Worker = 0;
  Supervisor = forkChild([&]() -> int {
    close(Link->ParentSocket);
    superviseWorkers(*Link, Setup);
  });
  close(Link->ChildSocket);
}

void Sandbox::endSupervisor() {
  kill(Supervisor, SIGKILL);
  waitFor(Supervisor);
  close(Link->ParentSocket);
}

absl::Duration Sandbox::codegenTime() const {
  return Link->State->Codegen.Total;
}

static void killWorker(const Exchange &State) {
  // Before the first worker has started, 0 would name our whole group.
  if (const pid_t Worker = State.Worker)
    kill(Worker, SIGKILL);
}

void Sandbox::startAfresh() { killWorker(*Link->State); }

bool Sandbox::exchange(unsigned Restarts) {
  Exchange &State = *Link->State;
  State.Succeeded = State.Declined = State.DiedReading = false;
  State.Notes.Size = State.FrameCount = 0;
  State.Features.clear();
  State.Codegen.Began.reset();
  Link->Log.assign("");
  State.DeathStatus.reset();
  State.Progress = Exchange::Stage::Requested;
  ring(Link->ParentSocket);
  const Deadline End(systemClock(), State.Options.MaxWait);
  bool Interrupted = false;
  do {
    // After a stop, a compile gets a moment to end by itself.
    while (!waitUntilReadable(Link->ParentSocket, Interrupted
                                                      ? absl::Milliseconds(200)
                                                      : End.left())) {
      Interrupted = true;
      killWorker(State);
    }
    if (awaitRing(Link->ParentSocket))
      continue;
    if (Restarts == 3)
      report_fatal_error("the process that starts compiles keeps dying", false);
    endSupervisor();
    State.Progress = Exchange::Stage::Idle;
    startSupervisor();
    return exchange(Restarts + 1);
  } while (State.Progress != Exchange::Stage::Idle);
  return !Interrupted;
}

/// The notes on a worker that died, including one that could leave none.
static std::string describeDeath(const Exchange &State, int Status) {
  // LLVM's readers trust their input more than they should.
  if (State.DiedReading)
    return "LLVM's reader failed on it: it is damaged, or nested too deeply\n" +
           note::line(note::Ended, note::Invalid);
  std::string Notes = State.Notes.str().str();
  if (!StringRef(Notes).contains((note::Prefix + note::Ended).str())) {
    if (WIFEXITED(Status))
      Notes += note::line(note::Ended, note::ErrorReported);
    else if (WTERMSIG(Status) == SIGKILL)
      Notes += note::line(note::Ended, note::MemoryLimit);
    else
      Notes += note::line(note::Ended,
                          note::Signal + " " + sigabbrev_np(WTERMSIG(Status)));
  }
  return Notes;
}

CompileResult Sandbox::compile(const Input &In, const CompileOptions &Options) {
  if (isMir(In.Config) && !Options.ReadOnly) {
    if (!ForMir)
      ForMir = Llc::open(llcPath(), Setup.Limits).value_or(nullptr);
    return ForMir
               ? ForMir->compile(In, Options)
               : CompileResult{.Log = "MIR needs llc\n" +
                                      note::line(note::Ended, note::Invalid)};
  }
  Exchange &State = *Link->State;
  const std::string FlagsText = In.Config.str();
  State.Options = Options;
  if (Options.Trace)
    Link->Output.assign("");
  State.FlagsSize = FlagsText.size();
  Link->Request.assign(FlagsText + In.Ir);

  bool Answered = exchange();
  // A SIGKILL comes from outside or from startAfresh, and may have had
  // nothing to do with the input.
  if (const int Status = State.DeathStatus.value_or(0);
      Answered && WIFSIGNALED(Status) && WTERMSIG(Status) == SIGKILL)
    Answered = exchange();
  if (Answered && State.Declined)
    Answered = exchange();
  if (!Answered)
    return {.Interrupted = true};

  CompileResult Result;
  Result.Succeeded = !State.DeathStatus && State.Succeeded;
  Result.Log = Link->Log.contents(4 * Megabyte);
  if (!Result.Log.empty() && Result.Log.back() != '\n')
    Result.Log += '\n';
  Result.Log += State.DeathStatus ? describeDeath(State, *State.DeathStatus)
                                  : State.Notes.str().str();
  if (!State.DiedReading)
    for (const std::string &Name :
         nameFrames({State.Frames.data(), size_t(State.FrameCount)}))
      Result.Log += note::line(note::Frame, Name);
  if (Options.Trace || (Result.Succeeded && Options.KeepOutput))
    Result.Output = Link->Output.contents();
  Result.Features = State.Features.features();
  Result.FiredHooks = State.FiredHooks;
  return Result;
}

} // namespace lanefuzz
