#include "fuzzers/Minimize.h"

#include "fuzzers/search/FeatureSet.h"
#include "support/Parallel.h"
#include "support/Process.h"
#include "support/Shared.h"
#include "support/Status.h"

#include "oracles/Compile.h"
#include "oracles/Judge.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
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

/// The positions in \p Paths of the inputs that \p Holds for.
static absl::StatusOr<std::vector<size_t>>
select(ArrayRef<std::string> Paths, const MinimizeOptions &Options,
       function_ref<bool(const Toolchain &, const Input &, size_t)> Holds) {
  std::vector<size_t> Chosen;
  const ParallelWork Work = {
      .Items = Paths.size(),
      .Jobs = Options.Jobs,
      .MakeTask =
          [&](const ParallelWork::Send &Send) {
            return [&, Send, Tools = Options.MakeTools()](size_t Item) {
              if (const absl::StatusOr<Input> In = loadInput(Paths[Item]);
                  In.ok() && Holds(*Tools, *In, Item))
                Send(std::to_string(Item));
              return absl::OkStatus();
            };
          },
      .OnMessage =
          [&](StringRef Item) { to_integer(Item, Chosen.emplace_back()); },
      .OnProgress =
          [&](size_t Begun) { Options.OnProgress(Begun, Paths.size()); }};
  RETURN_IF_ERROR(Work.run());
  sort(Chosen);
  return Chosen;
}

/// Whether nothing at all goes wrong with \p In.
static bool isSound(const Toolchain &Tools, const Input &In, size_t) {
  const absl::StatusOr<Program> P = Program::parse(In);
  const Diagnosis Found =
      P.ok() ? judge(Tools, *P,
                     {.Calls = CallPlan(), .Reviews = false, .Original = &In})
             : Diagnosis{Verdict::Invalid};
  return Found.passed() && none_of(Found.Skipped, [](const Unjudged &Each) {
           return hasFailedInSomeWay(Each.Why);
         });
}

absl::Status minimizeCorpus(const WorkDirectory &Directory,
                            const MinimizeOptions &Options) {
  std::vector<std::pair<uint64_t, std::string>> BySize;
  for (const std::string &Path : Directory.corpusFiles())
    std::ignore = sys::fs::file_size(Path, BySize.emplace_back(0, Path).first);
  sort(BySize);
  const auto Paths = to_vector(make_second_range(BySize));

  const Shared<Owners> Smallest;
  LET_OR_RETURN(
      Ranks, select(Paths, Options,
                    [&](const Toolchain &Tools, const Input &In, size_t Rank) {
                      const Diagnosis Found =
                          compileOnce(Tools, In, {allFeedback()});
                      if (Found.passed())
                        for (const uint32_t Feature : Found.Features)
                          claim((*Smallest)[Feature], Rank + 1);
                      return Found.passed();
                    }));
  std::vector<uint32_t> Owned(Paths.size() + 1);
  for (const uint32_t Owner : *Smallest)
    ++Owned[Owner];
  stable_sort(Ranks,
              [&](size_t L, size_t R) { return Owned[L + 1] > Owned[R + 1]; });

  // Those that add least come last, so the inputs to remove are taken from
  // there.
  std::vector<std::string> Removed;
  while (!Ranks.empty() && !stopRequested()) {
    std::vector<std::string> Spare;
    for (; !Ranks.empty() &&
           (Owned[Ranks.back() + 1] == 0 ||
            Paths.size() - Removed.size() - Spare.size() > Options.MaxInputs);
         Ranks.pop_back())
      Spare.push_back(Paths[Ranks.back()]);
    if (Spare.empty())
      break;
    LET_OR_RETURN(Sound, select(Spare, Options, isSound));
    for (const size_t Item : Sound)
      Removed.push_back(Spare[Item]);
  }
  if (!stopRequested())
    for (const std::string &Path : Removed)
      if (unlink(Path.c_str()) != 0 && errno != ENOENT)
        return failure(Path + ": " + sys::StrError());
  return absl::OkStatus();
}

} // namespace lanefuzz
