// A rewrite that has joined operations leaves a new node, which the next
// rewrite may get wrong. So a small program that fires a new one is extended
// first.

#include "execution/harness/Hardware.h"
#include "fuzzers/search/sources/Sources.h"
#include "ir/MainOperations.h"
#include "mutators/generate/sweep/Extensions.h"

using namespace llvm;

namespace lanefuzz {

namespace {
class Deeper : public Source {
public:
  using Source::Source;

  void noteNew(Offer &New, ArrayRef<uint32_t>) override {
    const size_t Operations = countInstructions(New.P.module()) - 1;
    // The sweep has every pair on the plainest machine.
    if (Operations - 1 >= Waiting.size() || !hasOrdinaryTypes(New.P) ||
        !isLoadable(New.P.Config) ||
        (Operations == 1 &&
         New.P.Config == baseConfig(Machine::of(New.P.Config).family()) &&
         !callsTargetIntrinsic(firstBodyOf(New.P)->front().front())))
      return;
    constexpr size_t MaxWaiting = 4096;
    std::vector<std::string> &Own = Waiting[Operations - 1];
    (Own.size() < MaxWaiting ? Own.emplace_back()
                             : Own[Rng.below(Own.size())]) = New.bytes();
  }

  void offer(std::vector<Offer> &Batch, size_t Most) override {
    std::vector<std::string> &Own =
        Waiting[Rng.pick({0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4})];
    if (Own.empty())
      return;
    std::swap(Own[Rng.below(Own.size())], Own.back());
    if (const std::optional<Program> Parent = Place.Writer.read(Own.back()))
      for (Program &P : extensionsOf(*Parent, Most, Rng))
        if (!Place.Options.Steer || !Place.State.Steer.holdsKnownFault(P))
          Batch.push_back({{std::move(P)}});
    Own.pop_back();
  }

private:
  /// Stored forms, by their operations less one.
  std::array<std::vector<std::string>, 5> Waiting;
};
} // namespace

std::unique_ptr<Source> deeperSource(Workplace &Place, Depth How) {
  return std::make_unique<Deeper>(Place, How);
}

} // namespace lanefuzz
