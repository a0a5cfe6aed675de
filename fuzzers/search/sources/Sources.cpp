#include "fuzzers/search/sources/Sources.h"

using namespace llvm;

namespace lanefuzz {

std::unique_ptr<Source> makeSource(Workplace &Place, const Share &Row) {
  Random &Rng = Place.Writer.Rng;
  Leads &Rare = Place.State.Rare;
  const CampaignOptions &Options = Place.Options;
  auto Centre = [&]() -> std::optional<Lead> {
    if (Options.Centres.empty())
      return std::nullopt;
    Input Chosen = Rng.pick(Options.Centres);
    Chosen.Config = Options.Configs.adopt(Chosen.Config)
                        .value_or(Options.Configs.pick(Rng));
    return Lead{Chosen.encode()};
  };
  auto NearPatch = [&] { return Place.Aimed.pick(Rng); };
  auto Right = [&]() -> std::optional<Lead> {
    if (std::vector<Lead> &Shapes = Place.Shapes;
        !Shapes.empty() && Rng.percent(60)) {
      Lead Taken = std::exchange(Rng.pick(Shapes), Shapes.back());
      Shapes.pop_back();
      return Taken;
    }
    std::optional<Lead> Promised =
        Rng.percent(65) ? Rare.takePromised(Rng) : std::nullopt;
    return Promised ? Promised : Rare.pick(Leads::Proof::IsRight, Rng);
  };
  switch (Row.Source) {
  case SourceKind::Stored:
    return storedSource(Place, Row.How);
  case SourceKind::Tests:
    return testsSource(Place, Row.How);
  case SourceKind::Sweep:
  case SourceKind::Corners:
    return sweepSource(Place, Row.How, Row.Source == SourceKind::Corners);
  case SourceKind::Deeper:
    return deeperSource(Place, Row.How);
  case SourceKind::Plain:
    return grownSource(Place, Row.How, Purpose::PlainGrowth);
  case SourceKind::NearMisses:
    return nearMissSource(Place, Row.How, Right);
  case SourceKind::MissesOfCentres:
    return nearMissSource(Place, Row.How, Centre);
  case SourceKind::MissesOfPatch:
    return nearMissSource(Place, Row.How, NearPatch);
  case SourceKind::Vectorizers:
    return vectorizersSource(Place, Row.How);
  case SourceKind::Grown:
    return grownSource(Place, Row.How, Purpose::Growth);
  case SourceKind::Mutants:
    return mutantSource(
        Place, Row.How, [&] { return Rare.pick(Leads::Proof::Compiles, Rng); },
        70);
  case SourceKind::MutantsInC:
    return cSource(Place, Row.How);
  case SourceKind::LibFuzzer:
    return libFuzzerSource(Place, Row.How);
  case SourceKind::MutantsOfCentres:
    return mutantSource(Place, Row.How, Centre, 100);
  case SourceKind::MutantsOfPatch:
    // On the way to a patch, a shape has yet to be built.
    return mutantSource(Place, Row.How, NearPatch, 50);
  }
  return nullptr;
}

} // namespace lanefuzz
