#include "fuzzers/search/sources/Sweep.h"

#include "fuzzers/search/sources/Sources.h"
#include "store/SweepProgress.h"
#include <numeric>

using namespace llvm;

namespace lanefuzz {

uint64_t SweepLane::blockAt(uint64_t Position) const {
  return (Offset +
          static_cast<unsigned __int128>(Position * Mark.Shards + Mark.Shard) *
              Stride) %
         Mark.Blocks;
}

std::vector<SweepLane> planSweep(const Configurations &Configs,
                                 StringRef Subject, ArrayRef<RunRecord> Runs,
                                 uint64_t Shard, uint64_t Shards) {
  const auto Corners =
      map_to_vector(Configs.targets(), [&](const TargetFamily *Target) {
        return Configs.corners(*Target);
      });
  std::vector<SweepLane> Lanes;
  for (const auto &[Index, Name] : enumerate(SweepStage::Names))
    for (const auto &[Target, Machines] : zip(Configs.targets(), Corners)) {
      SweepStage Programs(static_cast<SweepStage::Kind>(Index), *Target,
                          Configs, Machines);
      const uint64_t Blocks = Programs.blocks();
      if (Blocks == 0)
        continue;
      SweepMark Mark = {
          contentName(Subject.str() + Machines.Plainest.str(), 10),
          Target->Name.str(),
          Name,
          static_cast<int64_t>(Shard % Shards),
          static_cast<int64_t>(Shards),
          static_cast<int64_t>(Blocks),
          static_cast<int64_t>(Programs.programs())};
      Mark.Done = static_cast<int64_t>(blocksSwept(Runs, Mark));
      auto Stride =
          static_cast<uint64_t>(static_cast<double>(Blocks) / numbers::phi);
      while (std::gcd(Stride, Blocks) != 1)
        ++Stride;
      const bool IsNewEdition = none_of(Runs, [&](const RunRecord &Run) {
        return any_of(Run.Sweep, [&](const SweepMark &Other) {
          return Other.Edition == Mark.Edition;
        });
      });
      Lanes.push_back({std::move(Programs), Mark,
                       xxh3_64bits(Mark.Edition) % Blocks, Stride,
                       IsNewEdition ? fruitfulBlocks(Runs, Mark)
                                    : std::vector<uint64_t>()});
    }
  return Lanes;
}

void SweepState::record(ArrayRef<SweepLane> Lanes, RunRecord &Run) const {
  Run.Sweep.clear();
  for (const auto &[Index, Lane] : enumerate(Lanes)) {
    const LaneState &Own = ByLane[Index];
    uint64_t Done = std::min(
        {Lane.Mark.Done + Own.Taken, Lane.positions(), Own.LostAt - 1});
    for (const Claim &Each : Claims)
      if (Each.Attempts && Each.Lane == Index)
        Done = std::min<uint64_t>(Done, Each.Position);
    SweepMark &Mark = Run.Sweep.emplace_back(Lane.Mark);
    Mark.Done = static_cast<int64_t>(Done);
    append_range(Mark.Fruitful,
                 ArrayRef(Own.Fruitful).take_front(Own.FruitfulCount));
  }
}

namespace {
class Sweep : public Source {
public:
  Sweep(Workplace &Place, Depth How, bool KeepsToMachines)
      : Source(Place, How), KeepsToMachines(KeepsToMachines),
        Own(Shared.Claims[(2 * Place.Index + KeepsToMachines) %
                          Shared.Claims.size()]) {}

  bool isExhausted() const override {
    return Left.empty() && !Own.Attempts && !nextLane();
  }

  void offer(std::vector<Offer> &Batch, size_t Most) override {
    if (Left.empty())
      beginBlock();

    for (; !Left.empty() && Batch.size() < Most; Left.pop_back(), ++Unjudged)
      Batch.push_back(
          {{std::move(Left.back())},
           /*NeedsLatePasses=*/Lanes[Current].Programs.isOfMachines()});
    closeIfDone();
  }

  void learn(Offer &Tried, const Diagnosis &Found, bool) override {
    if (SweepState::LaneState &Lane = Shared.ByLane[Current];
        Tried.FoundNewBug && !std::exchange(WasFruitful, true))
      Lane.Fruitful[Lane.FruitfulCount++ % Lane.Fruitful.size()] =
          static_cast<int64_t>(Block);
    Unjudged -= !Found.Interrupted;
    closeIfDone();
  }

private:
  /// Of the earliest stage that has blocks left, the target that has had the
  /// fewest. The stages that vary the machine take turns by time.
  std::optional<size_t> nextLane() const {
    auto Order = [&](size_t Index) {
      const SweepStage &Stage = Lanes[Index].Programs;
      return std::tuple(
          Shared.ByLane[Index].TakenFirst >= Lanes[Index].First.size(),
          Stage.isOfMachines() ? SweepStage::Limits : Stage.Which,
          Stage.isOfMachines() ? Had.lookup(Index) : absl::ZeroDuration(),
          Shared.ByLane[Index].Taken.load());
    };
    std::optional<size_t> Best;
    for (const auto &[Index, Lane] : enumerate(Lanes))
      if (Lane.Mark.Done + Shared.ByLane[Index].Taken < Lane.positions() &&
          (!KeepsToMachines || Lane.Programs.isOfMachines()) &&
          (!Best || Order(Index) < Order(*Best)))
        Best = Index;
    return Best;
  }

  /// Sets Current and Block. An unfinished block gets one more try, and after
  /// that its stage counts only up to it.
  bool claimBlock() {
    constexpr unsigned MaxAttempts = 2;
    Own.Attempts += Own.Attempts > 0;
    if (Own.Attempts > MaxAttempts) {
      std::atomic<uint64_t> &LostAt = Shared.ByLane[Own.Lane].LostAt;
      LostAt = std::min<uint64_t>(LostAt - 1, Own.Position) + 1;
      Own.Attempts = 0;
    }
    if (!Own.Attempts) {
      const std::optional<size_t> Index = nextLane();
      if (!Index)
        return false;
      const SweepLane &Lane = Lanes[Current = *Index];
      if (const uint64_t Taken = Shared.ByLane[Current].TakenFirst++;
          Taken < Lane.First.size()) {
        Block = Lane.First[Taken];
        return true;
      }
      const uint64_t Position = Lane.Mark.Done + Shared.ByLane[Current].Taken++;
      if (Position >= Lane.positions())
        return false;
      Own.Lane = Current;
      Own.Position = Position;
      Own.Attempts = 1;
    }
    Block = Lanes[Current = Own.Lane].blockAt(Own.Position);
    return true;
  }

  void beginBlock() {
    Unjudged = 0;
    WasFruitful = false;
    Began = Place.Time.now();
    if (!claimBlock())
      return;
    const SweepStage &Stage = Lanes[Current].Programs;
    Left = Stage.write(
        Block, [&](const Flags &Config) { return Place.Writer.blank(Config); });
    // It would only meet that bug again.
    if (Place.Options.Steer && Stage.Which != SweepStage::Singles)
      Shared.HeldBack += std::erase_if(Left, [&](const Program &P) {
        return Place.State.Steer.holdsKnownFault(P);
      });
  }

  void closeIfDone() {
    if (!Left.empty() || Unjudged > 0)
      return;
    Own.Attempts = 0;
    Had[Current] += Place.Time.now() - Began;
  }

  const ArrayRef<SweepLane> Lanes = Place.Options.Sweep;
  SweepState &Shared = Place.State.Sweep;
  const bool KeepsToMachines;
  SweepState::Claim &Own;
  /// The time of this job's blocks, by lane.
  DenseMap<size_t, absl::Duration> Had;

  size_t Current = 0;
  uint64_t Block = 0;
  absl::Time Began;
  std::vector<Program> Left;
  size_t Unjudged = 0;
  bool WasFruitful = false;
};
} // namespace

std::unique_ptr<Source> sweepSource(Workplace &Place, Depth How,
                                    bool KeepsToMachines) {
  return std::make_unique<Sweep>(Place, How, KeepsToMachines);
}

} // namespace lanefuzz
