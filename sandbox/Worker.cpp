#include "sandbox/Worker.h"

#include "codegen/Notes.h"
#include "codegen/probe/DagProbe.h"
#include "sandbox/CrashHandler.h"
#include "support/Process.h"

#include "codegen/probe/DagHooks.h"
#include "codegen/probe/Stacks.h"
#include "codegen/probe/Tracer.h"
#include "targets/Configurations.h"
#include "llvm/ADT/StringExtras.h"
#include <malloc.h>

#include <csignal>
#include <fstream>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

/// Bounds what LLVM's leaks, and the machines and passes that are kept, can add
/// up to.
static uint64_t maxGrowth(const SandboxOptions &Options) {
  return (Options.Fast ? 220 : 60) * Megabyte;
}

static void setSoftLimit(decltype(RLIMIT_AS) Resource, rlim_t Value) {
  rlimit Limit = {};
  getrlimit(Resource, &Limit);
  Limit.rlim_cur = std::min(Value, Limit.rlim_max);
  setrlimit(Resource, &Limit);
}

static void setCpuLimit(absl::Duration Limit) {
  const itimerval Timer = {{}, absl::ToTimeval(Limit)};
  setitimer(ITIMER_PROF, &Timer, nullptr);
}

/// Includes what was never touched. Too slow to ask after every compile.
static uint64_t heapBytes() {
  const struct mallinfo2 Heap = mallinfo2();
  return Heap.arena + Heap.hblkhd;
}

static uint64_t peakResidentBytes() {
  rusage Usage = {};
  getrusage(RUSAGE_SELF, &Usage);
  return uint64_t{1024} * Usage.ru_maxrss;
}

static uint64_t addressSpaceInUse() {
  uint64_t Pages = 0;
  std::ifstream("/proc/self/statm") >> Pages;
  return Pages * getpagesize();
}

namespace {
class Worker {
public:
  Worker(const Channel &Link, const SandboxOptions &Setup, uint64_t BaseMemory)
      : Link(Link), State(*Link.State), Setup(Setup), BaseMemory(BaseMemory) {}

  /// Answers requests until this process should make way for a fresh one.
  int serve();

private:
  bool compile(const Input &In);
  bool fail(StringRef How, const absl::Status &Why);
  void limitResources(double Scale, uint64_t InputBytes) const;

  const Channel &Link;
  Exchange &State;
  const SandboxOptions &Setup;
  uint64_t BaseMemory;
  /// What earlier inputs have left in memory, which the next is not charged
  /// for.
  uint64_t Grown = 0;
  /// Whether the last input had a function whose subtarget came from the flags
  /// alone. Some flags work only with a function's own features.
  bool FlagsDecided = false;
  /// Kept passes refer to the types of earlier inputs, so those share its
  /// context.
  const Program ContextHolder{baseConfig(*families().front())};
};
} // namespace

int Worker::serve() {
  // No option and no inline assembly can open a file from here on.
  setSoftLimit(RLIMIT_NOFILE, 0);
  const uint64_t StartSize = peakResidentBytes(), StartHeap = heapBytes();
  for (bool IsFresh = true;; IsFresh = false) {
    while (State.Progress != Exchange::Stage::Requested)
      if (!awaitRing(Link.ChildSocket))
        kill(getppid(), SIGKILL);
    State.Progress = Exchange::Stage::Reading;
    setSoftLimit(RLIMIT_AS, RLIM_INFINITY);
    std::string Request = Link.Request.contents();
    const Flags Config =
        Flags::fromString(StringRef(Request).take_front(State.FlagsSize));
    const bool Reusable = leavesNoTrace(Config);
    State.Declined = !IsFresh && (!Reusable || State.Options.FreshProcess);
    if (!State.Declined) {
      State.Succeeded =
          compile({Config, std::move(Request.erase(0, State.FlagsSize))});
      setCpuLimit(absl::ZeroDuration());
      State.FiredHooks = firedHooks();
    }
    Grown = std::max(Grown, peakResidentBytes() - StartSize);
    if (!State.Succeeded)
      Grown = std::max(Grown + StartHeap, heapBytes()) - StartHeap;
    const bool Retire = State.Declined || !Reusable || Grown > maxGrowth(Setup);
    if (State.Succeeded && !Retire && FlagsDecided && Config.has("mtriple"))
      State.WorkingFlags.append(Config.str() + "\n");
    State.Progress = Exchange::Stage::Idle;
    ring(Link.ChildSocket);
    if (Retire)
      return 0;
  }
}

void Worker::limitResources(double Scale, uint64_t InputBytes) const {
  const CompileLimits Allowed =
      scaled(Setup.Limits, Scale, State.Options.Patience);
  setCpuLimit(Allowed.CpuTime);
  // A module takes many times more room in memory than in a file.
  setSoftLimit(RLIMIT_AS, BaseMemory + Grown + Allowed.Megabytes * Megabyte +
                              100 * InputBytes);
}

bool Worker::fail(StringRef How, const absl::Status &Why) {
  errs() << messageOf(Why) << "\n";
  State.Notes.append(note::line(note::Ended, How));
  return false;
}

bool Worker::compile(const Input &In) {
  limitResources(10 + static_cast<double>(In.Ir.size()) / Megabyte,
                 In.Ir.size());
  if (const absl::Status Applied = applyFlags(In.Config); !Applied.ok())
    return fail(note::Invalid, Applied);
  absl::StatusOr<Program> Parsed =
      Program::parse(In, Setup.Fast ? &ContextHolder : nullptr);
  if (const absl::Status Valid = Parsed.ok() && !State.Options.IsVerified
                                     ? Parsed->verify()
                                     : Parsed.status();
      !Valid.ok())
    return fail(note::Invalid, Valid);
  FlagsDecided = !State.Options.ReadOnly &&
                 any_of(Parsed->module(), [](const Function &F) {
                   return !F.isDeclaration() && !F.getAttributes().hasFnAttrs();
                 });
  if (State.Options.ReadOnly)
    return true;

  State.Progress = Exchange::Stage::Compiling;
  limitResources(budgetScale(Parsed->module()), In.Ir.size());
  const Feedback Wanted = State.Options.Signals;
  std::optional<Tracer> Steps;
  if (State.Options.Trace)
    Steps.emplace([&](StringRef Text) { Link.Output.assign(Text); }, 0);
  else if (State.Options.Veto)
    Steps.emplace(nullptr, State.Options.Veto);
  DagProbe Probe(Wanted.Dag ? &State.Features : nullptr,
                 Steps ? &*Steps : nullptr, dieOfLoop, Setup.Hooks);
  Probe.TellsFunctionsApart = Wanted.ByFunction;
  if (Wanted.Edges)
    clearEdgeCounters();
  absl::StatusOr<std::string> Output;
  auto Run = [&] {
    State.Codegen.start();
    Output = State.Options.Vectorize
                 ? vectorize(*Parsed)
                 : runPipeline(*Parsed, Setup.Hooks, Setup.Fast);
    State.Codegen.stop();
  };
  if (!Setup.Fast || Steps) {
    Run();
  } else if (!surviveFailures(Run)) {
    abandonPipeline(Parsed->Config);
    // The abandoned passes still watch the module's values.
    std::ignore = new Program(std::move(*Parsed));
    return false;
  }
  if (Wanted.Edges)
    State.Features.addEdges();
  State.Notes.append(Probe.wrongResult());
  if (!Output.ok())
    return fail(note::ErrorReported, Output.status());
  if (State.Options.KeepOutput)
    Link.Output.assign(*Output);
  return true;
}

/// Builds the machines that workers keep needing, so that a crash does not cost
/// them. A worker has built each of them before, so this cannot fail.
static void prepareMachines(Exchange &State) {
  constexpr unsigned UsesToDeserveOne = 20;
  static StringMap<unsigned> Uses;
  static bool HasRoom = true;
  for (const StringRef Line : split(State.WorkingFlags.str(), '\n')) {
    if (!HasRoom || Line.empty() || ++Uses[Line] != UsesToDeserveOne)
      continue;
    const Flags Config = Flags::fromString(Line);
    if (applyFlags(Config).ok())
      HasRoom = keepTargetMachine(Config);
  }
  State.WorkingFlags.Size = 0;
}

void superviseWorkers(const Channel &Link, const SandboxOptions &Setup) {
  dup2(Link.Log.descriptor(), STDOUT_FILENO);
  dup2(Link.Log.descriptor(), STDERR_FILENO);
  forbidCoreDumps();
  // Memory given back after one input would be faulted in again for the next.
  mallopt(M_TRIM_THRESHOLD, 32 * Megabyte);
  mallopt(M_MMAP_THRESHOLD, 4 * Megabyte);
  Exchange &State = *Link.State;
  recordFailuresIn(State);
  loadNodeBuilders();
  for (;;) {
    const uint64_t BaseMemory = addressSpaceInUse();
    const pid_t Child =
        forkChild([&] { return Worker(Link, Setup, BaseMemory).serve(); });
    State.Worker = Child;
    const int Status = waitFor(Child);
    prepareMachines(State);
    const Exchange::Stage Reached = State.Progress;
    if (Reached > Exchange::Stage::Requested) {
      State.DeathStatus = Status;
      State.DiedReading = Reached == Exchange::Stage::Reading;
      State.Progress = Exchange::Stage::Idle;
    }
    ring(Link.ChildSocket);
  }
}

} // namespace lanefuzz
