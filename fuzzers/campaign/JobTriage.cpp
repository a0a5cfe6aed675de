#include "fuzzers/campaign/JobTriage.h"

#include "ir/Families.h"
#include "oracles/Evidence.h"
#include "oracles/Judge.h"
#include "support/Process.h"
#include "triage/Identity.h"
#include "triage/versions/Retest.h"

using namespace llvm;

namespace lanefuzz {

using enum TriageBudget::Work;

constexpr absl::Duration MaxReduction = absl::Seconds(30);
/// How long a reduction may go on after the end of the campaign.
constexpr absl::Duration Grace = absl::Seconds(2);

JobTriage::JobTriage(const JobContext &Context, const Toolchain &Fast,
                     const Toolchain &Clean)
    : Context(Context), Fast(Fast), Clean(Clean),
      Triage(Context.Store, Clean, Context.Options.Triaging), Waiting(Context),
      Budget(Context.Time, Context.Options.Time,
             Context.Options.Change.has_value()) {
  Triage.Quick = &Fast.Tested;
  for (size_t Index = Context.Index; Index < Context.Options.Failures.size();
       Index += Context.Options.Jobs)
    Given.push_back(Context.Options.Failures[Index]);
  for (const Finding &Record : Context.Store.findings()) {
    if (!Record.Excuse.empty())
      continue;
    remember(Record, /*IsVerified=*/false);
    if (!Context.owns(Record.Id))
      continue;
    // An earlier run ran out of time for these.
    if (Record.needsRefining() && Context.Options.Triage)
      enqueue(Record);
    if (!Clean.isLinkedTheSubject())
      Untested.push_back(Record);
    if (Triage.needsFollowing(Record))
      Unfollowed.push_back(Record);
  }
}

static std::set<std::string> familiesIn(const Program &P) {
  std::set<std::string> Families;
  for (const Function &F : P.module())
    for (const Instruction &I : instructions(F))
      Families.insert(familyOf(I));
  return Families;
}

/// Equal for failures that are probably one bug.
static std::string likenessOf(const Program &P, const Diagnosis &Found) {
  return (Found.Kind == Verdict::Miscompile ? backendOf(P.Config).Name.str()
                                            : Found.Signature) +
         " " + join(familiesIn(P), " ");
}

void JobTriage::remember(const Finding &Record, bool IsVerified) {
  for (const std::string &Key : Record.proofs()) {
    Sighting &Known = Bugs[Key];
    if (Known.Id.empty() || IsVerified)
      Known.Id = Record.Id;
    Known.Verified |= IsVerified;
    Known.Confirmed |= Record.isConfirmed();
  }
  Signatures.insert(Record.Signature);
}

JobTriage::Sighting *JobTriage::guessBug(StringRef Signature,
                                         const Program &P) {
  CompileKey Key = {Signature.str(), backendOf(P.Config).Name.str()};
  const auto Vague = Bugs.find(Key.str());
  const std::set<std::string> Families = familiesIn(P);
  for (const std::string &Family : Families) {
    Key.Operation = Family;
    if (const auto Found = Bugs.find(Key.str()); Found != Bugs.end())
      return &Found->second;
  }
  // An operation that has not been seen with it may fail there by itself.
  return Vague != Bugs.end() &&
                 std::ranges::includes(Vague->second.SeenWith, Families)
             ? &Vague->second
             : nullptr;
}

static std::vector<uint32_t> rewritesAmong(ArrayRef<uint32_t> Features) {
  std::vector<uint32_t> Rewrites;
  copy_if(Features, std::back_inserter(Rewrites),
          [](uint32_t Each) { return Each >= FirstRewriteFeature; });
  sort(Rewrites);
  return Rewrites;
}

/// All the inputs of one bug share the rewrite at fault. That says something
/// only if few programs that are right have it too.
JobTriage::Sighting *JobTriage::guessWrongCode(ArrayRef<uint32_t> Features) {
  const std::vector<uint32_t> Own = rewritesAmong(Features);
  auto IsRare = [&](uint32_t Each) {
    return Context.State.Rare.hitsOf(Each, Leads::Proof::IsRight) <
           std::min<uint64_t>(200 + Context.State.Executed / 50, UINT16_MAX);
  };
  for (Sighting &Each : make_second_range(Bugs))
    if (Each.Common && any_of(*Each.Common, IsRare) &&
        std::ranges::includes(Own, *Each.Common))
      return &Each;
  return nullptr;
}

/// New findings come first.
bool JobTriage::samplesForVariant(const Sighting &Seen) const {
  return Context.Options.Triage && Unreduced.empty() && Waiting.isEmpty() &&
         isPowerOf2_32(Seen.Hits) && Budget.hasSpareTime();
}

/// Another input may reproduce where the first did not, or be a regression
/// behind an old bug. Ever fewer hits are sampled for that.
bool JobTriage::deservesCloseLook(const Sighting &Seen, bool IsStored) const {
  const bool HasBaseline = Context.Options.Triaging.Baseline != nullptr;
  if (Seen.Verified && Seen.Confirmed && !HasBaseline)
    return samplesForVariant(Seen);
  return (IsStored && (HasBaseline || !Seen.Verified)) || Seen.Hits <= 2 ||
         (Seen.Hits % (Seen.Hits < 64 ? 4 : 16) == 0 && Budget.isWithinShare());
}

JobTriage::Novelty JobTriage::postpone(const Program &P, const Input &In,
                                       const Diagnosis &First) {
  Waiting.add(In, likenessOf(P, First), First.Kind == Verdict::Miscompile);
  return Novelty::NoBug;
}

/// An endless compile fills its whole memory limit, in llc too. That should not
/// come on top of what our idle workers hold.
void JobTriage::makeRoomFor(Verdict Kind) {
  if (!isEndless(Kind))
    return;
  Fast.Tested.startAfresh();
  Clean.Tested.startAfresh();
}

void JobTriage::enqueue(const Finding &Record) {
  // Wrong code comes first. What runs into a limit takes twenty times longer to
  // reduce, so it comes last.
  if (!Context.Options.Triage)
    Context.Send(JobEvent::Ready, Record.Id);
  if (!Context.Options.Triage || is_contained(Unreduced, Record.Id))
    return;
  const size_t Place = Record.Kind == Verdict::Miscompile
                           ? (Record.Fault.isKnown() ? 0 : UnreducedWrong)
                       : Evidence(Record.Log).metLimit()
                           ? Unreduced.size()
                           : (UnreducedWrong + Unreduced.size()) / 2;
  Unreduced.insert(Unreduced.begin() + static_cast<ptrdiff_t>(Place),
                   Record.Id);
  UnreducedWrong += Record.Kind == Verdict::Miscompile;
}

JobTriage::Novelty JobTriage::count(const Sighting &Seen) {
  ++Context.State.KnownHits;
  if (Seen.Verified)
    Context.Send(JobEvent::Hit, Seen.Id);
  return Novelty::Known;
}

JobTriage::Novelty JobTriage::record(Failure Seen) {
  if (Seen.Found.Excuse) {
    // The first of each kind is kept. Ever fewer of the others are appealed.
    const unsigned Met =
        ++Excuses[Seen.Found.Excuse->Name.str() + Seen.Found.Gist];
    if (Met == 1 || (Seen.Found.Excused && isPowerOf2_32(Met)))
      Seen.appeal(Clean, Clean.after(absl::Seconds(3)));
    if (Seen.Found.Excuse) {
      ++Context.State.Unsupported;
      if (Met == 1 && !stopRequested())
        Context.require(Triage.recordExcused(Seen));
      return Novelty::NoBug;
    }
  }
  makeRoomFor(Seen.Found.Kind);
  Triager::FirstLook Known = Triage.identify(Seen);
  // One operation that is wrong by itself is in a great many programs.
  if (Known.Key.empty() && Seen.Found.Kind == Verdict::Miscompile)
    if (std::optional<Failure> Lone =
            findLoneFailure(Seen, Fast, /*InSameWay=*/false)) {
      if (countInstructions(Seen.P.module()) >
              countInstructions(Lone->P.module()) &&
          !Budget.isWithinShare())
        postpone(Seen.P, Seen.P.toInput(), Seen.Found);
      if (countInstructions(Seen.P.module()) ==
              countInstructions(Lone->P.module()) ||
          !Budget.isWithinShare()) {
        Lone->Found.Features = Seen.Found.Features;
        Seen = std::move(*Lone);
        Known = Triage.identify(Seen);
        Known.Key = keyOf(Seen, Known.Fault);
      }
    }
  Sighting *Old = Bugs.contains(Known.Key) ? &Bugs[Known.Key] : nullptr;
  if (Old && Seen.Found.Kind == Verdict::Miscompile &&
      !Seen.Found.Features.empty()) {
    const std::vector<uint32_t> Own = rewritesAmong(Seen.Found.Features);
    if (!Old->Common)
      Old->Common = Own;
    erase_if(*Old->Common,
             [&](uint32_t Each) { return !binary_search(Own, Each); });
  }
  if (Old && Seen.Found.Kind == Verdict::Miscompile &&
      (++Old->Hits, !deservesCloseLook(*Old, false)))
    return count(*Old);
  // Without a lone failure, only a reduction shows which bug it is.
  const bool IsNewSeenWith = Old && !Known.IsSure && Old->SeenWith.empty();
  const absl::StatusOr<Triager::Filed> Filed =
      Triage.record(Seen, Known,
                    Context.Options.Triage && !IsNewSeenWith && Old &&
                        samplesForVariant(*Old));
  if (!Context.require(Filed.status()) || Filed->Id.empty())
    return Novelty::NoBug;
  Context.Send(JobEvent::Hit, Filed->Id);
  Context.State.CannotTell += Filed->Baseline == BaselineResult::CannotTell;
  if (Filed->Baseline == BaselineResult::Regression)
    Context.Send(JobEvent::Regression, Filed->Id);
  if (const absl::StatusOr<Finding> Record = Context.Store.find(Filed->Id);
      Record.ok()) {
    remember(*Record, /*IsVerified=*/true);
    if (!Known.IsSure)
      Bugs[Record->Like.Key].SeenWith.merge(familiesIn(Seen.P));
    if (Filed->IsStored)
      enqueue(*Record);
  }
  Context.State.KnownHits += !Filed->IsNew;
  return Filed->IsNew ? Novelty::New : Novelty::Known;
}

JobTriage::Novelty JobTriage::handleWrongCode(const Program &P,
                                              const Diagnosis &First,
                                              bool IsStored) {
  // A guess only decides what has to wait.
  const absl::Time Began = Context.Time.now();
  Sighting *Likely = IsStored ? nullptr : guessWrongCode(First.Features);
  if (Likely && !Budget.hasSpareTime() &&
      (!isPowerOf2_32(++Likely->Guesses) || !Budget.owes(ProbablyKnown)))
    return postpone(P, P.toInput(), First);
  // The same operations have been wrong before.
  if (!WrongOperations.insert(likenessOf(P, First)).second && !IsStored &&
      !Budget.isWithinShare())
    return postpone(P, P.toInput(), First);
  Diagnosis Found =
      Clean.isLinkedTheSubject() ? judgeExecution(Clean, P, First.Call) : First;
  // The clean compiler has only had to repeat the one call.
  if (!Found.passed() && !Found.Interrupted)
    Found = First;
  Found.Features = First.Features;
  const Novelty Result = Found.passed() || Found.Interrupted
                             ? Novelty::Harmless
                             : record({P.clone(), std::move(Found)});
  Budget.charge(Likely ? ProbablyKnown : Other, Began);
  return Result;
}

JobTriage::Novelty JobTriage::examine(const Input &In, bool MayRun) {
  const absl::Time Began = Context.Time.now();
  Context.turnTo(In.encode());
  Diagnosis Found = compileOnce(Clean, In);
  const bool MetLimit = Evidence(Found.Log).metLimit();
  Novelty Result = Novelty::NoBug;
  bool WasCut = false;
  {
    const TimeLimit Allowed(MetLimit ? Clean.after(Budget.leftForLimits())
                                     : Deadline());
    Found = review(Clean, In, std::move(Found));
    absl::StatusOr<Program> Parsed =
        Found.Kind == Verdict::Invalid ? failure("") : Program::parse(In);
    if (MayRun && Found.passed() && Parsed.ok())
      Found = judgeExecution(Clean, *Parsed);
    if (Found.passed())
      Result = Novelty::Harmless;
    else if (Parsed.ok() && !Found.Interrupted &&
             (Found.isFinding() || Found.Excuse))
      Result = record({std::move(*Parsed), std::move(Found)});
    WasCut = Result == Novelty::NoBug && stopRequested();
  }
  if (WasCut)
    Waiting.add(In);
  Budget.charge(MetLimit ? AtLimit : Other, Began);
  return Result;
}

JobTriage::Novelty JobTriage::handle(const Program &P, const Diagnosis &First,
                                     bool IsStored) {
  if (First.Excuse && Excuses.contains(First.Excuse->Name.str() + First.Gist)) {
    ++Context.State.Unsupported;
    return Novelty::NoBug;
  }
  if (First.WasRun || (First.Excused && First.Excused->WasRun))
    return handleWrongCode(P, First, IsStored);
  if (Sighting *Known = guessBug(First.Signature, P))
    if (++Known->Hits; !deservesCloseLook(*Known, IsStored))
      return count(*Known);
  Input In = P.toInput();
  In.Config = First.FailsWith.value_or(In.Config);
  // A guess only decides what has to wait.
  const bool MetLimit = Evidence(First.Log).metLimit(),
             IsLate =
                 !Budget.isWithinShare() ||
                 Context.End.left() < TypicalReduction * (Unreduced.size() + 4);
  if (!IsStored &&
      (MetLimit                 ? !Budget.owes(AtLimit)
       : First.isNamedByInput() ? IsLate
                                : Signatures.contains(First.Signature) &&
                                      (IsLate || !Budget.hasSpareTime())))
    return postpone(P, In, First);
  const Novelty Result = examine(In, /*MayRun=*/false);
  if (Result == Novelty::Harmless) {
    Context.State.Slow += MetLimit;
    // An earlier crash may have damaged the fast worker.
    Fast.Tested.startAfresh();
  }
  return Result;
}

void JobTriage::handleIfNew(const Program &P, const Diagnosis &First) {
  if (!guessBug(First.Signature, P))
    handle(P, First, /*IsStored=*/false);
}

void JobTriage::refineNext() {
  const absl::Time Began = Context.Time.now();
  const std::string Id = std::move(Unreduced.front());
  Unreduced.pop_front();
  const bool IsWrongCode = UnreducedWrong > 0;
  UnreducedWrong -= IsWrongCode;
  const absl::StatusOr<Finding> Before = Context.Store.find(Id);
  if (!Before.ok())
    return;
  // Each step with an input that meets a limit takes seconds. One that has been
  // cut short waits for a run that has more time.
  const bool MetLimit = Evidence(Before->Log).metLimit();
  const absl::Duration Allowed =
      MetLimit ? Budget.leftForLimits() : absl::InfiniteDuration();
  if (Allowed <= 1.5 * absl::Seconds(Before->Reduction.CutAfterSeconds))
    return Context.Send(JobEvent::Ready, Id);
  Context.turnTo(
      readFile(Context.Store.reproducer(*Before, ".bc")).value_or(""));
  makeRoomFor(Before->Kind);
  const Deadline Cut = Clean.after(Allowed);
  const absl::StatusOr<std::string> Now = [&] {
    const TimeLimit Limit(Cut);
    return Triage.refine(Id,
                         Clean.after(std::min({MaxReduction, Allowed / 2,
                                               Context.End.left() + Grace})));
  }();
  if (Now.ok() && Cut.hasPassed())
    Context.require(Context.Store
                        .modify(*Now,
                                [&](Finding &Record) {
                                  Record.Reduction.CutAfterSeconds =
                                      absl::ToDoubleSeconds(Allowed);
                                  return absl::OkStatus();
                                })
                        .status());
  // A job that started again may have reduced it too, and given it its last id.
  const bool WasTaken = !Now.ok() && !Context.Store.find(Id).ok();
  if (!WasTaken && Context.require(Now.status()) && !stopRequested())
    if (const absl::StatusOr<Finding> After = Context.Store.find(*Now);
        After.ok()) {
      // Its key was a guess, if the reduction has given it another.
      const auto Guessed = Bugs.find(Before->Like.Key);
      const bool WasVerified =
          Guessed != Bugs.end() && Guessed->second.Verified;
      remember(*After, WasVerified);
      if (WasVerified && Before->Like.Key != After->Like.Key)
        Guessed->second.Id = *Now;
      Context.Send(JobEvent::Ready, *Now);
    }
  const absl::Duration Took = Budget.charge(MetLimit      ? AtLimit
                                            : IsWrongCode ? ReducingWrongCode
                                                          : Other,
                                            Began);
  TypicalReduction += (Took - TypicalReduction) / 8;
}

void JobTriage::followOlderFindings() {
  // The list joins what is found meanwhile to them all the same.
  while (!Unfollowed.empty() && !stopRequested() && !Context.End.hasPassed() &&
         Budget.left() > absl::ZeroDuration()) {
    const absl::Time Began = Context.Time.now();
    if (const absl::StatusOr<Finding> Now = Triage.follow(Unfollowed.back());
        Now.ok())
      remember(*Now, /*IsVerified=*/false);
    Unfollowed.pop_back();
    Budget.charge(Other, Began);
  }
}

void JobTriage::catchUp(bool IsLastCall) {
  followOlderFindings();
  for (; !Given.empty(); Given.pop_back()) {
    ++Context.State.Runs;
    examine(Given.back(), /*MayRun=*/Context.Options.Executes);
  }
  for (; !Untested.empty() && !stopRequested(); Untested.pop_back())
    if (const RetestOutcome Now =
            retest(Untested.back(), Context.Store, Clean).Outcome;
        Now != RetestOutcome::CannotTell)
      Context.Send(Now == RetestOutcome::Passes ? JobEvent::Passed
                                                : JobEvent::StillFails,
                   Untested.back().Id);

  // Wrong code that is unlike any other comes before the reductions of crashes.
  if (!Waiting.isEmpty() &&
      (Waiting.hasNewWrongCode() ? UnreducedWrong == 0 : Unreduced.empty()) &&
      Budget.isWithinShare() &&
      (Budget.owes(AtLimit) || Waiting.hasNewWrongCode()) && !IsLastCall &&
      Context.End.left() > 8 * TypicalReduction)
    Waiting.takeNext([&](const Input &In) {
      examine(In, /*MayRun=*/Context.Options.Executes);
    });

  while (!Unreduced.empty() && !stopRequested() && !Context.State.Failed) {
    const absl::Duration Left = Context.End.left();
    // What earlier runs have left must not take all of a short one.
    const bool IsUrgent =
        Left < std::min(TypicalReduction * Unreduced.size(), Budget.left());
    const bool IsOwed = UnreducedWrong > 0 && Budget.owes(ReducingWrongCode);
    if (Left <= -Grace / 2 ||
        !(IsLastCall || IsUrgent || IsOwed || Budget.isWithinShare()))
      return;
    refineNext();
  }
}

} // namespace lanefuzz
