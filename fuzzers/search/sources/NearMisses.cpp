// A combine that has accepted a shape must turn its near misses down, or get
// them right too.

#include "fuzzers/search/sources/Sources.h"
#include "ir/Fingerprint.h"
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
    // A new or a given lead gets all of these, and then its turns.
    if (!IsShrinking && (Goal->Turns || !Goal->Feature) && Size <= 4 * Small &&
        !isLone(*Parent) && Edited.insert(fingerprintOf(*Parent) >> 1).second)
      return addSimpleEdits(Batch, Most);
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
  /// Draws from each simple mutation in turn, until none gives anything new.
  /// By their weights alone, most leads would never meet some of them.
  void addSimpleEdits(std::vector<Offer> &Batch, size_t Most) {
    constexpr unsigned Rounds = 24, Patience = 8, MostOfKind = 8;
    struct Draws {
      const MutationKind *Kind;
      unsigned Added = 0, InVain = 0;
    };
    SmallVector<Draws> Kinds;
    for (const MutationKind &Kind : mutationKinds())
      if (Kind.Traits & MutationKind::IsSimple)
        Kinds.push_back({&Kind});
    for (unsigned Round = 0; Round < Rounds; ++Round)
      for (auto &[Kind, Added, InVain] : Kinds) {
        if (InVain == Patience || Added == MostOfKind || Batch.size() >= Most)
          continue;
        const bool IsNew =
            add(Batch, Place.Writer.apply(*Kind, *Parent, [](const Program &P) {
              return isLoadable(P.Config);
            }));
        Added += IsNew;
        InVain = IsNew ? 0 : InVain + 1;
      }
    for (Offer &Each : Batch)
      Each.NeedsLatePasses = true;
  }

  void noteMiss() {
    if (Goal->Feature && *Goal->Feature >= FirstRewriteFeature)
      Place.State.Rare.noteMiss(*Goal->Feature, Leads::Proof::IsRight);
    if (Goal->Feature)
      Place.Aimed.noteMiss(*Goal->Feature);
  }

  const LeadPicker Pick;
  std::optional<Lead> Goal;
  std::optional<Program> Parent;
  /// The leads that have had their simple edits.
  DenseSet<uint64_t> Edited;
  int ShrinkingRounds = 0;
  bool IsShrinking = false;
};
} // namespace

std::unique_ptr<Source> nearMissSource(Workplace &Place, Depth How,
                                       LeadPicker Pick) {
  return std::make_unique<NearMisses>(Place, How, std::move(Pick));
}

} // namespace lanefuzz
