#include "fuzzers/aim/Review.h"

#include "sandbox/Sandbox.h"
#include "support/Pattern.h"

using namespace llvm;

namespace lanefuzz {

/// The changes that a compile of the reproducer of \p Bug meets.
static std::vector<const Watch *> changesMetBy(const Entry &Bug,
                                               Compiler &Linked,
                                               const CampaignOptions &Options,
                                               bool &RanLine) {
  std::vector<const Watch *> Met;
  const absl::StatusOr<Input> In = loadInput(Bug.Reproducer);
  if (!In.ok())
    return Met;
  for (const uint32_t Each :
       Linked.compile(*In, {.Signals = allFeedback()}).Features) {
    const auto Edge = Options.focus().Edges.find(Each);
    RanLine |=
        Edge != Options.focus().Edges.end() && Edge->second.Distance == 0U;
    if (Each >= FirstWatchFeature &&
        Options.watches()[Each - FirstWatchFeature].Distance == 0)
      Met.push_back(&Options.watches()[Each - FirstWatchFeature]);
  }
  return Met;
}

namespace {
enum class Owner : uint8_t { Patch, Unknown, Other };
} // namespace

/// Without a baseline, a bug is the patch's if its reduced form needs the
/// change, and blame points there too.
static Owner ownerOf(const Entry &Bug, Compiler &Linked,
                     const CampaignOptions &Options) {
  if (Options.Triaging.Baseline && Bug.Record.wasCompared())
    return Bug.RegressedInLatest ? Owner::Patch : Owner::Other;
  const Blame &Fault = Bug.Record.Fault;
  auto IsBlamed = [&](StringRef Name) {
    const std::string Last = Name.substr(Name.rfind(':') + 1).str();
    return Fault.Function == Name ||
           StringRef(Fault.Function).ends_with("::" + Last) ||
           Fault.Function == Last ||
           (Fault.Function.empty() &&
            StringRef(Bug.Record.Signature).contains(Name));
  };
  for (const Watch &Each : Options.watches())
    if (Each.Distance == 0 && Each.Marks.empty() && IsBlamed(Each.Name))
      return Owner::Patch;
  bool RanLine = false;
  const std::vector<const Watch *> Met =
      changesMetBy(Bug, Linked, Options, RanLine);
  if (Met.empty() && !RanLine)
    return Owner::Other;
  const bool IsInChangedFile =
      any_of(Options.focus().Lines, [&](const Focus::SourceLine &Each) {
        return !Fault.File.empty() &&
               StringRef(Each.Path).ends_with(Fault.File) &&
               std::abs(Each.Number - Fault.Line) < 30;
      });
  if (IsInChangedFile || any_of(Options.Hosts, IsBlamed) ||
      any_of(Met, [&](const Watch *Each) {
        return IsBlamed(Each->Name) ||
               is_contained(Fault.Callers, Each->Name) ||
               (!Each->Roots.empty() && Fault.In == Stage::Selection);
      }))
    return Owner::Patch;
  return Bug.Record.Kind == Verdict::Miscompile &&
                 Fault.Sureness == Confidence::Certain
             ? Owner::Other
             : Owner::Unknown;
}

/// Whether a changed line only gives up, or cannot be reached at all.
static bool isWayOut(StringRef Line) {
  static const RE2 Rows(
      R"(return( (SDValue\(\)|false|nullptr|std::nullopt|\{\}))?;|break;|continue;|default:|(llvm_unreachable|assert|report\w+|LLVM_DEBUG)\(.*)",
      RE2::Latin1);
  return matches(Line, Rows);
}

Review Review::of(const CampaignOptions &Options, const CampaignState &State,
                  ArrayRef<Entry> Entries) {
  Review Result = {.Fired = State.Changed.Built,
                   .Executed = State.Changed.Executed,
                   .Inputs = State.Runs,
                   .Types = State.ChangedTypes.names(),
                   .Unexamined = State.Unexamined + State.CannotTell};
  for (const auto &[Each, Seen] : zip(Options.watches(), State.Watched))
    if (Each.Distance == 0)
      (!Each.canBeSeen() ? Result.Untold
       : Seen.Executed   ? Result.Ran
       : Seen.Built      ? Result.NeverExecuted
                         : Result.NeverFired)
          .push_back(Each.Name);
  for (const Focus::SourceLine &Each : Options.focus().Lines)
    if (Each.isIn(State.Reached) || !isWayOut(Each.Text))
      (Each.isIn(State.Reached) ? Result.Ran : Result.NeverFired)
          .push_back(
              formatv("{0}:{1}", sys::path::filename(Each.Path), Each.Number));

  Sandbox Linked(Options.Judging.Compiles);
  for (const Entry &Each : Entries) {
    if (!Each.SeenInLatest || !Each.isOpen())
      continue;
    const Owner Whose = ownerOf(Each, Linked, Options);
    if (Whose == Owner::Other)
      ++Result.Others;
    else
      (Whose == Owner::Patch ? Result.Own : Result.Doubtful).push_back(Each);
  }
  if (!Result.Own.empty())
    Result.Verdict = any_of(Result.Own, std::mem_fn(&Entry::RegressedInLatest))
                         ? ReviewVerdict::Regression
                         : ReviewVerdict::Wrong;
  else if (Result.Executed > 0 && Result.NeverFired.empty() &&
           Result.NeverExecuted.empty() && Result.Untold.empty() &&
           Result.Doubtful.empty() && !Result.Unexamined)
    Result.Verdict = ReviewVerdict::Clean;
  return Result;
}

} // namespace lanefuzz
