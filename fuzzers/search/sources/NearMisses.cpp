// A combine that has accepted a shape must turn its near misses down, or get
// them right too.

#include "fuzzers/search/sources/Sources.h"
#include "ir/MainOperations.h"

using namespace llvm;

namespace lanefuzz {

namespace {
class NearMisses : public Source {
public:
  NearMisses(Workplace &Place, Depth How, LeadPicker Pick)
      : Source(Place, How), Pick(std::move(Pick)) {}

  void offer(std::vector<Offer> &Batch, size_t Most) override {
    constexpr unsigned UsualTurns = 24, Small = 6;
    if (!Parent) {
      Goal = Pick();
      Parent = Goal ? Place.Writer.read(Goal->Bytes) : std::nullopt;
      ShrinkingRounds = 3;
    }
    if (!Parent)
      return;
    // Most of a large parent has nothing to do with the feature.
    const size_t Size = countInstructions(Parent->module());
    IsShrinking = Goal->Feature && Size > Small && ShrinkingRounds-- > 0;
    const size_t Turns = std::min<size_t>(Most, IsShrinking   ? 4
                                                : Goal->Turns ? Goal->Turns
                                                              : UsualTurns);
    const bool IsOrdinary = hasOrdinaryTypes(*Parent);
    // The heaviest mutations have few results, and so make way for the others.
    for (size_t Try = 0; Try < 2 * Turns && Batch.size() < Turns; ++Try)
      add(Batch,
          Place.Writer.mutate(
              *Parent, IsShrinking ? Purpose::Shrinking : Purpose::NearMiss,
              [StaysOrdinary =
                   IsOrdinary && Rng.percent(95)](const Program &P) {
                return (!StaysOrdinary || hasOrdinaryTypes(P)) &&
                       isLoadable(P.Config);
              }));
    // Otherwise a lead with few neighbours would be picked for ever.
    for (size_t Missing = Batch.size(); Missing < Turns; ++Missing)
      noteMiss();
    if (!IsShrinking)
      Parent.reset();
  }

  void learn(Offer &Tried, const Diagnosis &Found, bool) override {
    if (!Goal->Feature)
      return;
    if (!Found.passed() || Found.declined() ||
        !is_contained(Found.Features, *Goal->Feature))
      noteMiss();
    else if (IsShrinking && countInstructions(Tried.P.module()) <
                                countInstructions(Parent->module()))
      Parent = std::move(Tried.P);
  }

private:
  void noteMiss() {
    if (Goal->Feature && *Goal->Feature >= FirstRewriteFeature)
      Place.State.Rare.noteMiss(*Goal->Feature, Leads::Proof::IsRight);
    if (Goal->Feature)
      Place.Aimed.noteMiss(*Goal->Feature);
  }

  const LeadPicker Pick;
  std::optional<Lead> Goal;
  std::optional<Program> Parent;
  int ShrinkingRounds = 0;
  bool IsShrinking = false;
};
} // namespace

std::unique_ptr<Source> nearMissSource(Workplace &Place, Depth How,
                                       LeadPicker Pick) {
  return std::make_unique<NearMisses>(Place, How, std::move(Pick));
}

} // namespace lanefuzz
