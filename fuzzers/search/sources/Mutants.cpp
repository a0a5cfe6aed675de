// Lines of mutants, which look for code in LLVM that nothing has reached.

#include "fuzzers/search/LibFuzzerPicks.h"
#include "fuzzers/search/ParentChain.h"
#include "fuzzers/search/sources/Sources.h"

using namespace llvm;

namespace lanefuzz {

namespace {
class Mutants : public Source {
public:
  Mutants(Workplace &Place, Depth How, LeadPicker Pick, unsigned PercentDetails)
      : Source(Place, How), Pick(std::move(Pick)),
        PercentDetails(PercentDetails) {}

  void offer(std::vector<Offer> &Batch, size_t Most) override {
    constexpr unsigned BatchesInLine = 4, MutantsInBatch = 3;
    if (Left-- <= 0) {
      Goal = Pick();
      Left = Goal ? BatchesInLine - 1 : 0;
      For = Rng.percent(PercentDetails) ? Purpose::Detail : Purpose::Anything;
      if (Goal)
        Line.restart(Goal->Bytes);
    }
    // What is new to one configuration is often new to others.
    if (const std::optional<Program> New =
            std::exchange(ForOtherFlags, std::nullopt)) {
      const MutationKind &Kind = mutationNamed("change-configuration");
      if (std::optional<Program> Moved =
              Place.Writer.Mutations.apply(Kind, *New))
        add(Batch, Mutant{std::move(*Moved), &Kind});
    }
    for (size_t Try = Batch.size();
         Goal && Try < std::min<size_t>(Most, MutantsInBatch); ++Try) {
      const Program *Parent = Line.pickParent(Rng);
      if (Parent && add(Batch, Place.Writer.mutate(*Parent, For)))
        Batch.back().NeedsLatePasses =
            Goal->IsLate || (Place.Aimed.isAfterSelection() && Rng.percent(80));
      else
        noteMiss();
    }
  }

  void learn(Offer &Tried, const Diagnosis &Found, bool IsNew) override {
    if (IsNew && !Place.Aimed.wasUnaffected() && Rng.percent(35))
      ForOtherFlags = Tried.P.clone();
    if (!Goal)
      return;
    if (!Found.passed() ||
        (Goal->Feature && !is_contained(Found.Features, *Goal->Feature)))
      return noteMiss();
    // A smaller program with the same feature is the better lead. A line from
    // what the user gave must not drift.
    const bool IsBetter =
        Goal->Feature
            ? Place.State.Rare.costOf(*Goal->Feature, Leads::Proof::Compiles) ==
                  priceOf(Tried.P, Leads::Proof::Compiles)
            : IsNew && PercentDetails < 100;
    Line.extend(std::move(Tried.P), IsBetter);
  }

private:
  void noteMiss() {
    if (!Goal->Feature)
      return;
    Place.State.Rare.noteMiss(*Goal->Feature, Leads::Proof::Compiles);
    Place.Aimed.noteMiss(*Goal->Feature);
  }

  const LeadPicker Pick;
  const unsigned PercentDetails;
  std::optional<Lead> Goal;
  Purpose For = Purpose::Anything;
  int Left = 0;
  ParentChain Line;
  std::optional<Program> ForOtherFlags;
};

class OfLibFuzzer : public Mutants {
public:
  OfLibFuzzer(Workplace &Place, Depth How)
      : Mutants(
            Place, How, [this] { return Lead{Picks.pick()}; }, 0),
        Picks(Place.Seed) {}

  /// libFuzzer weighs its whole corpus at every addition, so it gets ever
  /// fewer. The leads hold the others.
  void noteNew(Offer &New, ArrayRef<uint32_t> Features) override {
    constexpr unsigned TakenWhole = 1500;
    if (Rng.below(Offered + 1) >= TakenWhole)
      return;
    ++Offered;
    Picks.add(New.bytes(), Given->add(Features));
  }

private:
  LibFuzzerPicks Picks;
  uint64_t Offered = 0;
  /// libFuzzer is slow to weigh a feature, so it gets each once.
  const std::unique_ptr<FeatureSet> Given = std::make_unique<FeatureSet>();
};
} // namespace

std::unique_ptr<Source> mutantSource(Workplace &Place, Depth How,
                                     LeadPicker Pick, unsigned PercentDetails) {
  return std::make_unique<Mutants>(Place, How, std::move(Pick), PercentDetails);
}

std::unique_ptr<Source> libFuzzerSource(Workplace &Place, Depth How) {
  return std::make_unique<OfLibFuzzer>(Place, How);
}

} // namespace lanefuzz
