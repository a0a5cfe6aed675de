#include "store/SweepProgress.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

uint64_t blocksSwept(ArrayRef<RunRecord> Runs, const SweepMark &Like) {
  int64_t Most = 0;
  for (const RunRecord &Run : Runs)
    for (const SweepMark &Mark : Run.Sweep)
      if (Mark.isOfSameStage(Like) &&
          std::tie(Mark.Edition, Mark.Shard, Mark.Shards) ==
              std::tie(Like.Edition, Like.Shard, Like.Shards))
        Most = std::max(Most, Mark.Done);
  return Most;
}

std::vector<uint64_t> fruitfulBlocks(ArrayRef<RunRecord> Runs,
                                     const SweepMark &Like) {
  SetVector<uint64_t, std::vector<uint64_t>> Blocks;
  for (const RunRecord &Run : reverse(Runs))
    for (const SweepMark &Mark : Run.Sweep)
      for (const int64_t Block : Mark.Fruitful)
        if (Mark.isOfSameStage(Like) && Mark.Edition != Like.Edition &&
            Block >= 0 && Block < Like.Blocks &&
            Block % Like.Shards == Like.Shard)
          Blocks.insert(Block);
  return Blocks.takeVector();
}

SweepProgress sweepProgressOf(ArrayRef<RunRecord> Runs) {
  std::map<StringRef, StringRef> Editions;
  for (const RunRecord &Run : Runs)
    for (const SweepMark &Mark : Run.Sweep)
      Editions[Mark.Target] = Mark.Edition;
  // The shards of one division add up. Two divisions may overlap, so the
  // further one counts.
  SweepProgress Progress;
  std::map<std::tuple<StringRef, StringRef, int64_t>,
           std::map<int64_t, int64_t>>
      Divisions;
  for (const RunRecord &Run : Runs)
    for (const SweepMark &Mark : Run.Sweep) {
      if (Editions[Mark.Target] != Mark.Edition || Mark.Blocks <= 0)
        continue;
      auto &ByShard = Divisions[{Mark.Target, Mark.Stage, Mark.Shards}];
      ByShard[Mark.Shard] = std::max(ByShard[Mark.Shard], Mark.Done);
      int64_t Blocks = 0;
      for (const int64_t Each : make_second_range(ByShard))
        Blocks += Each;
      SweepTally &Tally = Progress[Mark.Target][Mark.Stage];
      Tally = {std::max(Tally.Done, Blocks * Mark.Programs / Mark.Blocks),
               Mark.Programs};
    }
  return Progress;
}

json::Value toJSON(const SweepProgress &Progress) {
  json::Object Targets;
  for (const auto &[Target, Stages] : Progress) {
    json::Object Own;
    for (const auto &[Stage, Tally] : Stages)
      Own[Stage] = json::Object{{"done", Tally.Done}, {"total", Tally.Total}};
    Targets[Target] = std::move(Own);
  }
  return Targets;
}

std::vector<std::string> describe(const SweepProgress &Progress) {
  std::vector<std::string> Lines;
  for (const auto &[Target, Stages] : Progress) {
    std::vector<std::string> Parts;
    for (const auto &[Stage, Tally] : Stages)
      if (const std::string What = Stage == "1" ? "one operation"
                                   : isDigit(Stage.front())
                                       ? Stage + " operations"
                                       : Stage;
          Tally.Done)
        Parts.push_back(
            Tally.Done == Tally.Total
                ? formatv("{0}, all {1:N}", What, Tally.Total).str()
                : formatv("{0}, {1:N} of {2:N}", What, Tally.Done, Tally.Total)
                      .str());
    if (!Parts.empty())
      Lines.push_back("The sweep of " + Target + ": " + join(Parts, "; ") +
                      ".");
  }
  return Lines;
}

} // namespace lanefuzz
