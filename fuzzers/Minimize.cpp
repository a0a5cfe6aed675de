#include "fuzzers/Minimize.h"

#include "fuzzers/FeatureSet.h"
#include "support/Parallel.h"
#include "support/Process.h"
#include "support/Shared.h"
#include "support/Status.h"

#include "llvm/Support/FileSystem.h"

#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

namespace {

/// For each feature, 1 more than the rank of the smallest input that has it.
using Owners = std::array<std::atomic<uint32_t>, FeatureLimit>;

} // namespace

static void claim(std::atomic<uint32_t> &Owner, uint32_t Rank) {
  for (uint32_t Old = Owner;
       (Old == 0 || Old > Rank) && !Owner.compare_exchange_weak(Old, Rank);)
    ;
}

absl::Status minimizeCorpus(const WorkDirectory &Directory,
                            const JudgeOptions &Judging, unsigned Jobs,
                            size_t MaxInputs,
                            std::function<void(size_t)> OnProgress) {
  std::vector<std::pair<uint64_t, std::string>> Inputs;
  for (const std::string &Path : Directory.corpusFiles())
    std::ignore = sys::fs::file_size(Path, Inputs.emplace_back(0, Path).first);
  sort(Inputs);

  const Shared<Owners> Smallest;
  const ParallelWork Measure = {
      .Items = Inputs.size(),
      .Jobs = Jobs,
      .MakeTask =
          [&](const ParallelWork::Send &) {
            return [&, Court = std::make_shared<Judge>(Judging)](size_t Rank) {
              const absl::StatusOr<Input> In = loadInput(Inputs[Rank].second);
              if (In.ok() && Court->glance({untilSelection(In->Config), In->Ir},
                                           allFeedback())
                                     .Kind == Verdict::Ok)
                for (const uint32_t Feature : Court->features())
                  claim((*Smallest)[Feature], Rank + 1);
              return absl::OkStatus();
            };
          },
      .OnProgress = std::move(OnProgress)};
  RETURN_IF_ERROR(Measure.run());
  if (stopRequested())
    return absl::OkStatus();

  std::vector<uint32_t> Owned(Inputs.size() + 1);
  for (const uint32_t Owner : *Smallest)
    ++Owned[Owner];
  auto Ranks = to_vector(seq(Inputs.size()));
  stable_sort(Ranks,
              [&](size_t L, size_t R) { return Owned[L + 1] > Owned[R + 1]; });
  for (const auto &[Place, Rank] : enumerate(Ranks))
    if (Place >= MaxInputs || Owned[Rank + 1] == 0)
      unlink(Inputs[Rank].second.c_str());
  return absl::OkStatus();
}

} // namespace lanefuzz
