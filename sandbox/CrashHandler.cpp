#include "sandbox/CrashHandler.h"

#include "codegen/Notes.h"
#include "codegen/probe/DagProbe.h"

#include "codegen/probe/Tracer.h"
#include "compat/Version.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/raw_ostream.h"
#include <csetjmp>

#include <csignal>
#include <execinfo.h>
#include <new>
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

static Exchange *Record = nullptr;
/// Where to go on after a failure, if anywhere.
static std::jmp_buf *Recovery = nullptr;
static volatile sig_atomic_t Dying = 0, NextStep = 0;

/// The heap or the stack may be damaged, so any step here can crash in turn.
/// The surest evidence is therefore taken first, and a crash moves on to the
/// next step.
static void recordEvidence() {
  const DagProbe *Probe = DagProbe::current();
  for (;;) {
    const int Step = NextStep;
    NextStep = Step + 1;
    switch (Step) {
    case 0:
      Record->FrameCount = backtrace(Record->Frames.data(), MaxFrames);
      break;
    case 1:
      if (Probe)
        Record->Notes.append(Probe->describeState());
      break;
    case 2:
      // The innermost entry names the running pass and the function.
      if (const void *Entry = SavePrettyStackState())
        static_cast<const PrettyStackTraceEntry *>(Entry)->print(errs());
      break;
    case 3:
      if (Record->Options.Signals.Edges)
        Record->Features.addEdges();
      break;
    case 4:
      if (Probe)
        Record->Notes.append(Probe->describeLaterResults());
      break;
    case 5:
      if (Probe && Probe->tracer())
        Probe->tracer()->finish();
      break;
    default:
      return;
    }
  }
}

[[noreturn]] static void die(StringRef How, StringRef Detail = "",
                             bool IsSurvivable = true) {
  if (Dying || !IsSurvivable)
    Recovery = nullptr;
  if (!Dying) {
    Dying = 1;
    Record->Codegen.stop();
    // Piece by piece, to allocate nothing.
    for (const StringRef Piece : std::initializer_list<StringRef>{
             note::Prefix, note::Ended, ": ", How, Detail.empty() ? "" : " ",
             Detail, "\n"})
      Record->Notes.append(Piece);
    // Gathering evidence may itself loop, or need memory.
    alarm(10);
    rlimit Memory = {};
    getrlimit(RLIMIT_AS, &Memory);
    Memory.rlim_cur = Memory.rlim_max;
    setrlimit(RLIMIT_AS, &Memory);
  }
  recordEvidence();
  if (!Recovery)
    _exit(1);
  alarm(0);
  Dying = 0;
  NextStep = 0;
  std::longjmp(*Recovery, 1);
}

bool surviveFailures(function_ref<void()> Work) {
  const void *const Entries = SavePrettyStackState();
  std::jmp_buf Here;
  if (setjmp(Here) != 0) {
    Recovery = nullptr;
    RestorePrettyStackState(Entries);
    return false;
  }
  Recovery = &Here;
  Work();
  Recovery = nullptr;
  return true;
}

static void onSignal(int Signal) {
  // The timer may have interrupted the allocator.
  if (Signal == SIGPROF)
    die(note::CpuLimit, "", /*IsSurvivable=*/false);
  // Without assertions, an abort is the C library's: it has found damaged
  // memory.
  die(note::Signal, sigabbrev_np(Signal),
      Signal != SIGABRT || llvmHasAssertions());
}

static void onFatalError(void *, const char *Reason, bool IsBug) {
  errs() << "LLVM ERROR: " << Reason << "\n";
  die(IsBug ? note::Fatal : note::Usage);
}

void dieOfLoop(StringRef Cycle) {
  Record->Notes.append(note::line(note::Cycle, Cycle));
  die(note::DagLoop);
}

void recordFailuresIn(Exchange &State) {
  Record = &State;
  // The first call loads the unwinder, which a worker could not do.
  backtrace(State.Frames.data(), 1);

  static std::array<char, 1U << 18> SpareStack;
  const stack_t Stack = {SpareStack.data(), 0, SpareStack.size()};
  sigaltstack(&Stack, nullptr);
  struct sigaction Action = {};
  Action.sa_handler = onSignal;
  Action.sa_flags = SA_ONSTACK | SA_NODEFER;
  for (const int Signal :
       {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGPROF})
    sigaction(Signal, &Action, nullptr);
  signal(SIGALRM, SIG_DFL);

  remove_fatal_error_handler();
  install_fatal_error_handler(onFatalError);
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { die(note::MemoryLimit); });
  std::set_new_handler([] { die(note::MemoryLimit); });
}

} // namespace lanefuzz
