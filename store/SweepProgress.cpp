#include "store/SweepProgress.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

std::string SweepMark::keyOf(StringRef Edition, StringRef Target,
                             StringRef Stage, uint64_t Shard, uint64_t Shards) {
  return formatv("{0} {1} {2} {3} {4}", Edition, Target, Stage, Shards,
                 Shard % Shards);
}

uint64_t blocksSwept(ArrayRef<RunRecord> Runs, const std::string &Key) {
  int64_t Most = 0;
  for (const RunRecord &Run : Runs)
    if (const auto Found = Run.Sweep.find(Key);
        Found != Run.Sweep.end() && Found->second.size() > SweepMark::Programs)
      Most = std::max(Most, Found->second[SweepMark::BlocksDone]);
  return Most;
}

SweepProgress sweepProgressOf(ArrayRef<RunRecord> Runs) {
  std::map<std::string, StringRef> Editions;
  std::map<std::string, const std::vector<int64_t> *> Marks;
  for (const RunRecord &Run : Runs)
    for (const auto &[Key, Mark] : Run.Sweep)
      if (Mark.size() > SweepMark::Programs && Mark[SweepMark::Blocks] > 0) {
        const auto [Edition, Rest] = StringRef(Key).split(' ');
        Editions[Rest.split(' ').first.str()] = Edition;
        Marks[Key] = &Mark;
      }
  // The shards of one division add up. Two divisions may overlap, so the
  // further one counts.
  SweepProgress Progress;
  std::map<StringRef, double> Parts;
  for (const auto &[Key, Mark] : Marks) {
    const SmallVector<StringRef> Words = to_vector(split(Key, ' '));
    if (Words.size() < 3 || Editions[Words[1].str()] != Words[0])
      continue;
    const double Blocks = Parts[StringRef(Key).rsplit(' ').first] +=
        static_cast<double>(blocksSwept(Runs, Key));
    SweepTally &Tally = Progress[Words[1].str()][Words[2].str()];
    Tally.Total = (*Mark)[SweepMark::Programs];
    Tally.Done =
        std::max(Tally.Done,
                 static_cast<int64_t>(
                     Blocks / static_cast<double>((*Mark)[SweepMark::Blocks]) *
                     static_cast<double>(Tally.Total)));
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
