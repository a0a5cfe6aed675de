#include "fuzzers/Replay.h"

#include "codegen/Backend.h"
#include "corpus/Seeds.h"
#include "fuzzers/LibFuzzer.h"

#include "absl/time/clock.h"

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

Replay::Replay(const JobContext &Context)
    : Context(Context),
      Paths(shareOf(Context.Book.directory().corpusFiles(), Context)),
      SharesFrom(absl::Now() +
                 std::min(absl::Seconds(30), Context.Options.Time / 4)) {
  Random Rng(Context.Seed);
  Rng.shuffle(Paths);
  if (Context.Options.UseSeeds)
    Seeds = shareOf(builtInSeeds(), Context);
  if (Context.Options.Baseline) {
    SharesFrom = absl::InfiniteFuture();
    for (const Finding &Record : shareOf(Context.Book.findings(), Context))
      Paths.push_back(Context.Book.reproducer(Record, ".bc"));
  }
}

std::optional<Input> Replay::next() {
  HadLastTurn = !HadLastTurn || absl::Now() < SharesFrom;
  while (HadLastTurn && !(Seeds.empty() && Paths.empty())) {
    absl::StatusOr<Input> In =
        Seeds.empty() ? loadInput(Paths.back()) : std::move(Seeds.back());
    Seeds.empty() ? Paths.pop_back() : Seeds.pop_back();
    if (!In.ok()) {
      Context.send(JobEvent::Warning, "skipping " + messageOf(In.status()));
      continue;
    }
    const std::optional<Flags> Config =
        isSupported(In->Config.triple())
            ? Context.Options.Configs.adopt(In->Config)
            : std::nullopt;
    if (!Config)
      continue;
    In->Config = *Config;
    if (In->encode().size() <= MaxFuzzedBytes)
      return std::move(*In);
  }
  return std::nullopt;
}

} // namespace lanefuzz
