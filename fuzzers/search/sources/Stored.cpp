// What earlier runs have kept. It gives a new run its leads, and shows what
// LLVM has broken since.

#include "corpus/Seeds.h"
#include "fuzzers/search/LibFuzzer.h"
#include "fuzzers/search/sources/Sources.h"
#include "ir/MainOperations.h"
#include "ir/Mir.h"
#include "support/Process.h"

using namespace llvm;

namespace lanefuzz {

namespace {
class Stored : public Source {
public:
  Stored(Workplace &Place, Depth How)
      : Source(Place, How),
        Paths(shareOf(Place.Store.directory().corpusFiles())) {
    const CampaignOptions &Options = Place.Options;
    Rng.shuffle(Paths);
    if (Options.UseSeeds)
      Seeds = shareOf(builtInSeeds());
    if (!Options.Change && !Options.Starts.empty()) {
      Paths.clear();
      Seeds.clear();
    } else if (Options.Triaging.Baseline) {
      // These are read now, as a reduction may move them.
      for (const Finding &Record : shareOf(Place.Store.findings()))
        if (absl::StatusOr<Input> In = loadInput(
                Place.Store.reproducer(Record, ".bc"), {}, /*MaxMegabytes=*/1);
            In.ok())
          Seeds.push_back(std::move(*In));
    }
    const std::vector<Input> Starts = shareOf(Options.Starts);
    append_range(Seeds, reverse(Starts));
  }

  bool isExhausted() const override { return Seeds.empty() && Paths.empty(); }

  void offer(std::vector<Offer> &Batch, size_t) override {
    const std::string Path = Seeds.empty() ? Paths.back() : Seeds.back().Origin;
    absl::StatusOr<Input> In =
        Seeds.empty() ? loadInput(Path) : std::move(Seeds.back());
    Seeds.empty() ? Paths.pop_back() : Seeds.pop_back();
    const absl::Status Read =
        In.ok() ? about(Path, add(Batch, std::move(*In))) : In.status();
    if (!Read.ok() && !stopRequested())
      Place.Send(JobEvent::Unreadable, messageOf(Read));
  }

private:
  template <typename T> std::vector<T> shareOf(std::vector<T> All) const {
    std::vector<T> Own;
    for (size_t Index = Place.Index; Index < All.size();
         Index += Place.Options.Jobs)
      Own.push_back(std::move(All[Index]));
    return Own;
  }

  absl::Status add(std::vector<Offer> &Batch, Input In) const {
    if (!In.Config.has("mtriple"))
      return failure("is damaged: it has no flags");
    RETURN_IF_ERROR(checkTriple(In.Config.triple()));
    const std::optional<Flags> Config = Place.Options.Configs.adopt(In.Config);
    if (!Config || isMir(In.Config) || In.Ir.size() > MaxFuzzedBytes)
      return absl::OkStatus();
    In.Config = *Config;
    Place.turnTo(In.encode());
    LET_OR_RETURN(P, readInput(Place.Fast, In));
    if (firstBodyOf(P) &&
        (!Place.Options.Starts.empty() || Place.Options.Wanted.isMetBy(P)))
      Batch.push_back({{std::move(P)}});
    return absl::OkStatus();
  }

  /// Taken from the back.
  std::vector<std::string> Paths;
  std::vector<Input> Seeds;
};
} // namespace

std::unique_ptr<Source> storedSource(Workplace &Place, Depth How) {
  return std::make_unique<Stored>(Place, How);
}

} // namespace lanefuzz
