#include "fuzzers/Job.h"

#include "fuzzers/InputWriter.h"
#include "fuzzers/JobTriage.h"
#include "fuzzers/LibFuzzer.h"
#include "fuzzers/Lineage.h"
#include "fuzzers/Replay.h"
#include "support/Process.h"

#include "absl/time/clock.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

void JobContext::send(JobEvent Event, StringRef Text) const {
  const std::string Message = static_cast<char>(Event) + Text.str();
  ::send(EventSocket, Message.data(), Message.size(), MSG_NOSIGNAL);
}

void JobContext::require(const absl::Status &Status) const {
  if (Status.ok())
    return;
  send(JobEvent::Error, messageOf(Status));
  _exit(0);
}

namespace {
class Job : public FuzzTarget, JobContext {
public:
  explicit Job(const JobContext &Context);

  std::string next(StringRef Parent, StringRef Donor) override;
  ArrayRef<uint32_t> test(StringRef Bytes) override;

private:
  void doChores();
  bool passes(const Input &In, const Program *Parsed, Feedback Signals);
  bool deservesLatePasses(ArrayRef<uint32_t> News);
  void compileSiblings(const Input &In, const Program &P);
  bool behaves(const Program &P, bool IsNew);
  Yield &yield() { return Mutant ? State.Yields[Mutant->Kind] : Unattributed; }

  /// The scout sees every input in a hurry, and the court what may be a new
  /// bug.
  Judge Scout, Court;
  InputWriter Writer;
  JobTriage Findings;
  Replay Stored;
  const absl::Time Start = absl::Now();
  absl::Time NextSave = Start;
  absl::Duration Executing;

  /// What next() last returned and, unless that was replayed, its program.
  std::string Current;
  std::optional<Mutator::Mutant> Mutant;
  Yield Unattributed = {};
  Lineage Line;
  /// The size of the input that libFuzzer last took from its corpus.
  size_t PickedSize = 0;
  std::vector<uint32_t> Features;
  std::unique_ptr<FeatureSet> OwnFeatures = std::make_unique<FeatureSet>();
};
} // namespace

static JudgeOptions forScout(const CampaignOptions &Campaign) {
  JudgeOptions Options = Campaign.Judging;
  if (!Campaign.Shortcuts)
    return Options;
  Options.Limits.Hurried = true;
  // A known runaway fills these at every hit. A new one is judged in full.
  Options.Limits.CpuTime /= 4;
  Options.Limits.Megabytes /= 2;
  return Options;
}

Job::Job(const JobContext &Context)
    : JobContext(Context), Scout(forScout(Options)), Court(Options.Judging),
      Writer(Options.Configs, Scout, Seed), Findings(Context, Scout, Court),
      Stored(Context) {

  loadIntrinsics(Book.directory(), Writer.Intrinsics, Court);
  Writer.Intrinsics.OnUnusable = [this](const Program &Lone, StringRef Key) {
    if (Court.FormerlyUsable.contains(Key))
      Findings.handle(Lone.toInput(), Court.glance(Lone.toInput()),
                      /*IsStored=*/true);
  };
  if (Options.Steer) {
    Writer.Mutations.Steer = &State.Steer;
    Writer.Mutations.Yields = &State.Yields;
  }
}

/// What is due between two inputs, including the end.
void Job::doChores() {
  const bool IsOver = stopRequested() || absl::Now() >= Deadline ||
                      State.Started++ >= Options.Runs;
  Findings.refineSome(IsOver);
  if (IsOver || absl::Now() > NextSave) {
    require(saveIntrinsics(Book.directory(), Writer.Intrinsics));
    NextSave = absl::Now() + absl::Minutes(1);
  }
  if (!IsOver)
    return;
  State.CodegenMilliseconds += absl::ToInt64Milliseconds(
      Scout.sandbox().codegenTime() + Court.sandbox().codegenTime());
  _exit(0);
}

std::string Job::next(StringRef Parent, StringRef Donor) {
  doChores();
  if (Parent != Current) {
    Line.restart(Parent);
    PickedSize = Parent.size();
  }
  Mutant.reset();
  if (const std::optional<Input> Old = Stored.next()) {
    Current = Old->encode();
  } else {
    Mutant = Writer.mutate(Line.pickParent(Writer.Rng), Donor);
    Current = Mutant->P.toInput().encode();
  }
  return Current;
}

/// Compiles \p In, and deals with a failure. \p Parsed is null for a stored
/// input.
bool Job::passes(const Input &In, const Program *Parsed, Feedback Signals) {
  // The passes after selection take half the time and hold few of the bugs. See
  // deservesLatePasses() for who goes through them afterwards.
  const bool StopsEarly = Options.Shortcuts && Parsed &&
                          (Signals.Dag || Signals.Edges) &&
                          !Writer.Rng.percent(5);
  const Diagnosis First = Scout.glance(
      StopsEarly ? Input{untilSelection(In.Config), In.Ir} : In, Signals);
  if (First.Kind == Verdict::Ok)
    return !First.Interrupted;
  const JobTriage::Outcome Outcome = Findings.handle(In, First, !Parsed);
  yield().NewFindings += Outcome == JobTriage::Outcome::New;
  ++yield().Failures;
  if (Parsed && Options.Steer && Outcome != JobTriage::Outcome::Harmless) {
    // The lone operation may meet another bug than the whole did.
    State.Steer.noteFailure(*Parsed, [&](const Program &Lone) {
      Input Alone = Lone.toInput();
      Alone.Config = In.Config;
      const Diagnosis Found = Scout.glance(Alone);
      if (Found.isFinding() && Found.Signature != First.Signature)
        Findings.handleIfNew(Alone, Found);
      return Found.Kind != Verdict::Ok;
    });
  }
  return false;
}

/// Most new coverage ends in instructions that the late passes have seen.
bool Job::deservesLatePasses(ArrayRef<uint32_t> News) {
  return !Options.Shortcuts || any_of(News, [](uint32_t Each) {
    return Each >= FirstInstructionFeature;
  }) || (!News.empty() && Writer.Rng.percent(20));
}

/// What is new to one configuration is worth the slower checks, and others.
void Job::compileSiblings(const Input &In, const Program &P) {
  if (!passes({withStrictChecks(In.Config), In.Ir, In.Origin}, &P, {}) ||
      !Writer.Rng.percent(20))
    return;
  if (const std::optional<Program> Sibling =
          Writer.Mutations.apply({"sibling", 0, changeConfiguration}, P))
    passes(Sibling->toInput(), &*Sibling, {});
}

/// Runs the code of \p P, if there is time. What is new has the first claim on
/// it.
bool Job::behaves(const Program &P, bool IsNew) {
  const absl::Time Began = absl::Now();
  if (Executing >= (Began - Start) * Options.ExecutionShare * (IsNew ? 1 : 0.9))
    return true;
  Diagnosis Found = Court.execute(P, Executor::FewSets);
  Executing += absl::Now() - Began;
  if (Found.Interrupted)
    return false;
  if (Found.Declined.empty())
    ++State.Executed;
  else
    send(JobEvent::Declined, StringRef(Found.Declined).split(':').first);
  if (!Found.isFinding())
    return true;
  yield().NewFindings +=
      Findings.handleMiscompile({P.clone(), std::move(Found)}) ==
      JobTriage::Outcome::New;
  return false;
}

ArrayRef<uint32_t> Job::test(StringRef Bytes) {
  // libFuzzer tries a few inputs of its own first.
  const absl::StatusOr<Input> In = Input::decode(Bytes);
  if (Bytes != Current || !In.ok())
    return {};
  const bool Passed =
      passes(*In, Mutant ? &Mutant->P : nullptr, Options.Signals);
  ++State.Runs;
  ++yield().Runs;
  if (Mutant) {
    State.Instructions += countInstructions(Mutant->P.module());
    State.Operations.add(Mutant->P);
  }
  if (!Passed)
    return {};

  // libFuzzer is slow to weigh a feature. It needs the old ones only to see
  // whether a smaller input can stand in for its parent.
  Features = OwnFeatures->add(Scout.features());
  const std::vector<uint32_t> News = State.Features.add(Features);
  const bool IsNew = !News.empty();
  if (Features.empty() && Bytes.size() < PickedSize)
    Features = Scout.features();
  if (!Mutant) {
    Line.restart(Bytes);
    return Features;
  }
  // Its descendants would mostly be the same miscompile.
  if (!behaves(Mutant->P, IsNew))
    return {};
  if (Options.Steer)
    State.Steer.notePass(Mutant->P);
  if (IsNew) {
    ++yield().NewCoverage;
    ++State.CorpusSize;
    require(Book.directory().addToCorpus(*In));
  }
  if (deservesLatePasses(News))
    compileSiblings(*In, Mutant->P);
  Line.extend(std::move(Mutant->P), IsNew);
  return Features;
}

void runJob(const JobContext &Context) {
  remove_fatal_error_handler();
  install_fatal_error_handler(
      [](void *Own, const char *Reason, bool) {
        static_cast<const JobContext *>(Own)->require(failure(Reason));
      },
      const_cast<JobContext *>(&Context));
  Job Target(Context);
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

} // namespace lanefuzz
