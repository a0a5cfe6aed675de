#include "fuzzers/Replay.h"

#include "corpus/Seeds.h"
#include "fuzzers/LibFuzzer.h"

#include "absl/time/time.h"
#include "targets/Backend.h"

using namespace llvm;

namespace lanefuzz {

template <typename T>
static std::vector<T> shareOf(std::vector<T> All, const JobContext &Context) {
  std::vector<T> Share;
  for (size_t Index = Context.Index; Index < All.size();
       Index += Context.Options.Jobs)
    Share.push_back(std::move(All[Index]));
  return Share;
}

Replay::Replay(const JobContext &Context, const Toolchain &Tools)
    : Context(Context), Tools(Tools),
      Paths(shareOf(Context.Store.directory().corpusFiles(), Context)),
      SharesFrom(Context.Time,
                 std::min(absl::Seconds(5), Context.Options.Time / 4)) {
  // What a number of runs covers must not depend on how busy the machine is.
  if (Context.Options.Time == absl::InfiniteDuration() &&
      Context.Options.Runs != UINT64_MAX)
    SharesFrom = {};
  Random Rng(Context.Seed);
  Rng.shuffle(Paths);
  if (Context.Options.UseSeeds)
    Seeds = shareOf(builtInSeeds(), Context);
  if (!Context.Options.focus().Edges.empty()) {
    append_range(Seeds, reverse(shareOf(Context.Options.Starts, Context)));
  } else if (!Context.Options.Starts.empty() ||
             Context.Options.VectorizerShare == 100) {
    Paths.clear();
    Seeds = shareOf(Context.Options.Starts, Context);
    std::ranges::reverse(Seeds);
    SharesFrom = {};
  } else if (Context.Options.Triaging.Baseline) {
    // These are read now, as a reduction may move them.
    for (const Finding &Record : shareOf(Context.Store.findings(), Context))
      if (absl::StatusOr<Input> In = loadInput(
              Context.Store.reproducer(Record, ".bc"), {}, /*MaxMegabytes=*/1);
          In.ok())
        Seeds.push_back(std::move(*In));
  }
}

bool Replay::isWanted(const Input &In) const {
  if (!Context.Options.Wanted.isSet() || !Context.Options.Starts.empty())
    return true;
  const absl::StatusOr<Program> P = readInput(Tools, In);
  return !P.ok() || Context.Options.Wanted.isMetBy(*P);
}

std::optional<Replay::Item> Replay::next() {
  const absl::Time Now = Context.Time.now();
  const absl::Duration Turn = Now - std::exchange(LastAsked, Now);
  if (SharesFrom.hasPassed())
    Lead += HadLastTurn ? Turn : -Turn;
  HadLastTurn = Lead <= absl::ZeroDuration();
  while (HadLastTurn && !(Seeds.empty() && Paths.empty())) {
    std::string Path = Seeds.empty() ? Paths.back() : Seeds.back().Origin;
    absl::StatusOr<Input> In =
        Seeds.empty() ? loadInput(Path) : std::move(Seeds.back());
    Seeds.empty() ? Paths.pop_back() : Seeds.pop_back();
    if (In.ok() && !In->Config.has("mtriple"))
      In = failure(Path + ": is damaged: it has no flags");
    else if (In.ok() && !isSupported(In->Config.triple()))
      In = about(Path, checkTriple(In->Config.triple()));
    if (!In.ok()) {
      Context.Send(JobEvent::Unreadable, messageOf(In.status()));
      continue;
    }
    const std::optional<Flags> Config =
        Context.Options.Configs.adopt(In->Config);
    if (!Config)
      continue;
    In->Config = *Config;
    if (In->encode().size() <= MaxFuzzedBytes && isWanted(*In))
      return Item{std::move(*In), std::move(Path)};
  }
  return std::nullopt;
}

} // namespace lanefuzz
