#include "fuzzers/search/sources/Sweep.h"

#include "execution/harness/Hardware.h"
#include "fuzzers/search/sources/Sources.h"
#include "store/SweepProgress.h"
#include <numeric>

using namespace llvm;

namespace lanefuzz {

uint64_t SweepLane::blockAt(uint64_t Position) const {
  return (Offset +
          static_cast<unsigned __int128>(Position * Shards + Shard) * Stride) %
         Programs.blocks();
}

std::vector<SweepLane> planSweep(const Configurations &Configs,
                                 StringRef Subject, ArrayRef<RunRecord> Runs,
                                 uint64_t Shard, uint64_t Shards) {
  std::vector<SweepLane> Lanes;
  for (const auto &[Index, Name] : enumerate(SweepStage::Names))
    for (const TargetFamily *Target : Configs.targets()) {
      const std::string Edition = contentName(
          Subject.str() + Configs.corners(*Target).front().str(), 10);
      SweepStage Programs(Index, *Target, Configs);
      const uint64_t Blocks = Programs.blocks();
      const std::string Key =
          SweepMark::keyOf(Edition, Target->Name, Name, Shard, Shards);
      auto Stride =
          static_cast<uint64_t>(static_cast<double>(Blocks) / numbers::phi);
      while (std::gcd(Stride, Blocks) != 1)
        ++Stride;
      Lanes.push_back({std::move(Programs), Index, Key, Shard % Shards, Shards,
                       xxh3_64bits(Edition) % Blocks, Stride,
                       blocksSwept(Runs, Key)});
    }
  return Lanes;
}

void SweepState::record(ArrayRef<SweepLane> Lanes, RunRecord &Run) const {
  for (const auto &[Index, Lane] : enumerate(Lanes)) {
    uint64_t Done = std::min(Lane.Start + Taken[Index], Lane.positions());
    for (const Claim &Each : Claims)
      if (Each.IsOpen && Each.Lane == Index)
        Done = std::min<uint64_t>(Done, Each.Position);
    Run.Sweep[Lane.Key] = {static_cast<int64_t>(Done),
                           static_cast<int64_t>(Lane.Programs.blocks()),
                           static_cast<int64_t>(Lane.Programs.programs())};
  }
}

namespace {
class Sweep : public Source {
public:
  using Source::Source;

  bool isExhausted() const override { return Left.empty() && !nextLane(); }

  void offer(std::vector<Offer> &Batch, size_t Most) override {
    if (Left.empty())
      claimBlock();
    for (; !Left.empty() && Batch.size() < Most; Left.pop_back())
      Batch.push_back({{std::move(Left.back())}});
    Unjudged = Batch.size();
    closeIfDone();
  }

  void learn(Offer &, const Diagnosis &Found, bool) override {
    Unjudged -= !Found.Interrupted;
    closeIfDone();
  }

private:
  /// Of the earliest stage that has blocks left, the target that has had the
  /// fewest.
  std::optional<size_t> nextLane() const {
    std::optional<size_t> Best;
    for (const auto &[Index, Lane] : enumerate(Lanes))
      if (Lane.Start + Shared.Taken[Index] < Lane.positions() &&
          (!Best || (Lane.StageIndex == Lanes[*Best].StageIndex &&
                     Shared.Taken[Index] < Shared.Taken[*Best])))
        Best = Index;
    return Best;
  }

  void claimBlock() {
    const std::optional<size_t> Index = nextLane();
    if (!Index)
      return;
    const SweepLane &Lane = Lanes[*Index];
    const uint64_t Position = Lane.Start + Shared.Taken[*Index]++;
    if (Position >= Lane.positions())
      return;
    Own.Lane = *Index;
    Own.Position = Position;
    Own.IsOpen = true;
    Left =
        Lane.Programs.write(Lane.blockAt(Position), [&](const Flags &Config) {
          return Place.Writer.blank(Config);
        });
    // It would only meet that bug again.
    if (Place.Options.Steer && Lane.StageIndex > 0)
      Shared.HeldBack += std::erase_if(Left, [&](const Program &P) {
        return Place.State.Steer.holdsKnownFault(P);
      });
  }

  void closeIfDone() {
    if (Left.empty() && Unjudged == 0)
      Own.IsOpen = false;
  }

  const ArrayRef<SweepLane> Lanes = Place.Options.Sweep;
  SweepState &Shared = Place.State.Sweep;
  SweepState::Claim &Own = Shared.Claims[Place.Index % Shared.Claims.size()];
  std::vector<Program> Left;
  size_t Unjudged = 0;
};
} // namespace

std::unique_ptr<Source> sweepSource(Workplace &Place, Depth How) {
  return std::make_unique<Sweep>(Place, How);
}

} // namespace lanefuzz
