#include "targets/Configurations.h"
#include "support/Pattern.h"
#include <set>

using namespace llvm;

namespace lanefuzz {

static Flags tripleOf(const TargetFamily &Target) {
  return Flags::fromString("-mtriple=" + Target.Triple.str());
}

static Flags configOf(const TargetFamily &Target,
                      const TargetFamily::Profile &Row) {
  return tripleOf(Target).overriddenBy(Flags::fromString(Row.Options));
}

Flags baseConfig(const TargetFamily &Family) {
  return configOf(Family, Family.Profiles.front());
}

/// Whether some features would make \p Given a machine of \p Target.
static bool suitsTriple(const TargetFamily &Target, const Triple &Given) {
  return findBackend(Given) == &Target.backend() &&
         Given.isArch32Bit() == Triple(Target.Triple).isArch32Bit();
}

const TargetFamily &scalableFamilyOf(const Triple &Triple) {
  return *find_if(findBackend(Triple)->Families, [&](const TargetFamily &Each) {
    return Each.IsScalable && suitsTriple(Each, Triple);
  });
}

static bool belongsTo(const TargetFamily &Target, const Flags &Config) {
  return &Machine::of(Config).family() == &Target;
}

static bool hasVectorsOf(const TargetFamily &Target, const Flags &Config) {
  return belongsTo(Target, Config) && Target.HasVectors(Machine::of(Config));
}

std::vector<std::pair<std::string, Flags>>
vectorFeaturesOf(const TargetFamily &Family) {
  const Backend &Owner = Family.backend();
  const Flags Plain = baseConfig(Family);
  std::vector<std::pair<std::string, Flags>> Found;
  for (const std::string &Name : knownFeatures(Plain.triple())) {
    if (matches(Name, compiled(Owner.Features.Bundles)) ||
        Machine::of(Plain).has(Name))
      continue;
    // A feature extends the unit if it brings that back.
    Flags Alone = tripleOf(Family), Config = Plain;
    Alone.setFeatures({"-" + Owner.Features.BasicUnit.str(), "+" + Name});
    const bool IsNamed = matches(Name, compiled(Owner.Features.OtherUnits));
    if (!IsNamed && !Machine::of(Alone).has(Owner.Features.BasicUnit) &&
        !Machine::of(Alone).has(Owner.StreamingFeature) &&
        !matches(Name, compiled(Owner.Features.Extensions)))
      continue;
    std::vector<std::string> With = Plain.features();
    if (IsNamed)
      erase(With, Owner.Scalable.Feature);
    With.push_back("+" + Name);
    Config.setFeatures(With);
    if (belongsTo(Family, Config) &&
        (Owner.Families.size() == 1 || Family.IsScalable ||
         !Machine::of(Config).has(Owner.StreamingFeature)))
      Found.emplace_back(Name, std::move(Config));
  }
  return Found;
}

void Configurations::addProfiles(const TargetFamily &Target) {
  std::vector<Choice> &Choices = Machines[Target.Number];
  for (const TargetFamily::Profile &Row : Target.Profiles) {
    Flags Config = configOf(Target, Row);
    if (Row.GuessWeight > 0) {
      std::vector<std::string> Known = Config.features();
      erase_if(Known, [&](StringRef Feature) {
        return !isKnownFeature(Config.triple(), Feature);
      });
      Config.setFeatures(Known);
    }
    if (checkMachine(Config).ok() && Config.validate().ok())
      Choices.push_back({Config, Row.Weight, Row.GuessWeight});
  }

  // No profile can name what LLVM has only just added.
  std::vector<std::pair<std::string, Flags>> Others = vectorFeaturesOf(Target);
  std::erase_if(Others, [&](const auto &Each) {
    return any_of(Choices, [&](const Choice &Old) {
      return Machine::of(Old.Config).has(Each.first);
    });
  });
  constexpr double WeightOfAllOthers = 5;
  for (const Flags &Config : make_second_range(Others))
    Choices.push_back(
        {Config, WeightOfAllOthers / static_cast<double>(Others.size()),
         1.0 / static_cast<double>(Others.size()), /*IsOfOneFeature=*/true});

  std::vector<Flags> Cpus;
  for (const std::string &Cpu : knownCpus(Triple(Target.Triple))) {
    Flags Config = tripleOf(Target);
    Config.set("mcpu", Cpu);
    if (hasVectorsOf(Target, Config) &&
        Machine::of(Config).has(Target.CpuFeature))
      Cpus.push_back(Config);
  }
  constexpr double WeightOfAllCpus = 6;
  for (const Flags &Config : Cpus)
    Choices.push_back(
        {Config, WeightOfAllCpus / static_cast<double>(Cpus.size())});
}

bool Configurations::addPinnedMachine(const TargetFamily &Target,
                                      bool WasAskedFor) {
  Flags Config = tripleOf(Target).overriddenBy(Pinned);
  if (!hasVectorsOf(Target, Config)) {
    // A CPU is taken as it is. Features alone may leave the vector unit
    // implied.
    if (!Pinned.has("mcpu") &&
        (WasAskedFor || belongsTo(Target, tripleOf(Target))))
      Config = baseConfig(Target).overriddenBy(Pinned);
    if (!belongsTo(Target, Config))
      return false;
  }
  Machines[Target.Number].push_back({Config, 1});
  return true;
}

bool Configurations::add(const TargetFamily &Target, bool WasAskedFor) {
  const Flags Config = tripleOf(Target).overriddenBy(Pinned);
  if (!suitsTriple(Target, Config.triple()) || !checkMachine(Config).ok())
    return false;
  if (!Pinned.has("mcpu") && !Pinned.has("mattr"))
    addProfiles(Target);
  else if (!addPinnedMachine(Target, WasAskedFor))
    return false;
  Targets.push_back(&Target);
  return true;
}

absl::StatusOr<Configurations>
Configurations::create(ArrayRef<const TargetFamily *> Targets,
                       const Flags &Pinned) {
  RETURN_IF_ERROR(checkMachine(Pinned));
  Configurations Result;
  Result.Pinned = Pinned;
  if (Pinned.has("march")) {
    Result.Pinned.set("mtriple",
                      Pinned.triple(families().front()->Triple).str());
    Result.Pinned.erase("march");
  }
  for (const TargetFamily *Target : Targets)
    if (!Result.add(*Target, /*WasAskedFor=*/true))
      return failure("the target " + Target->Name + " does not fit the flags " +
                     Pinned.str());
  for (const bool OnlyDefault : {true, false})
    if (Result.Targets.empty())
      for (const TargetFamily *Target : families(OnlyDefault))
        Result.add(*Target, /*WasAskedFor=*/false);
  if (Result.Targets.empty())
    return failure("no target fits the flags " + Pinned.str());
  return Result;
}

void Configurations::keepIf(function_ref<bool(const Flags &)> Fits) {
  auto Unfit = [&](const Choice &Each) { return !Fits(Each.Config); };
  for (std::vector<Choice> &Choices : Machines)
    if (!all_of(Choices, Unfit))
      erase_if(Choices, Unfit);
}

/// What it cannot do yet falls back to SelectionDAG, as in clang.
static void askForGlobalIsel(Flags &Config) {
  Config.set("global-isel");
  Config.set("global-isel-abort", "0");
}

/// GlobalISel leaves a streaming function to SelectionDAG if an attribute says
/// that it is one, but does not heed the flags.
static void suitSelectorToMode(Flags &Config) {
  if (!forcesStreamingMode(Config))
    return;
  Config.erase("global-isel");
  Config.erase("global-isel-abort");
  if (Config.get("O") == "0")
    Config.set("global-isel", "0");
}

static void pickPipeline(Flags &Config, Random &Rng) {
  for (const char *Name : {"O", "global-isel", "global-isel-abort"})
    Config.erase(Name);
  for (const Flags::Option &Option : Config.options().vec())
    if (isLoweringOption(Option.Name))
      Config.erase(Option.Name);
  if (const auto &Choices = backendOf(Config).LoweringOptions;
      !Choices.empty() && Rng.percent(4))
    if (const Flags Extra = Flags::fromString(Rng.pick(Choices));
        Extra.validate().ok())
      Config = Config.overriddenBy(Extra);

  const unsigned Draw = Rng.below(100);
  if (Draw < 8) {
    Config.set("O", "0");
    // FastISel then takes the place of GlobalISel.
    if (Draw < 4 && backendOf(Config).UsesGlobalIselAtO0)
      Config.set("global-isel", "0");
    else if (Draw < 1)
      askForGlobalIsel(Config);
  } else if (Draw < 14) {
    Config.set("O", Draw < 11 ? "1" : "3");
  } else if (Draw < 22) {
    askForGlobalIsel(Config);
  }
  suitSelectorToMode(Config);
}

Configurations::Corners
Configurations::corners(const TargetFamily &Target) const {
  const std::vector<Choice> &Choices = Machines[Target.Number];
  Corners All = {Choices.front().Config.overriddenBy(Pinned)};
  auto Add = [&](std::vector<Flags> &To, const Flags &Given) {
    if (Flags Config = Given.overriddenBy(Pinned); !is_contained(To, Config))
      To.push_back(std::move(Config));
  };
  std::set<std::string> Features;
  for (const Choice &Each : Choices) {
    if (&Each != Choices.data() && Each.Config.has("mcpu") &&
        Each.Config.triple() == All.Plainest.triple()) {
      Add(All.Cpus, Each.Config);
      continue;
    }
    if (Each.IsOfOneFeature) {
      Add(All.Features, Each.Config);
      continue;
    }
    std::array<Flags, 3> Ways = {Each.Config, Each.Config, Each.Config};
    Ways[1].set("O", "0");
    askForGlobalIsel(Ways[2]);
    for (Flags &Way : Ways) {
      suitSelectorToMode(Way);
      Add(All.Profiles, Way);
    }
    for (const std::string &Feature : Each.Config.features())
      if (Feature.front() == '+' &&
          !Machine::of(All.Plainest).has(Feature.substr(1)))
        Features.insert(Feature);
  }
  if (Pinned.has("mcpu") || Pinned.has("mattr"))
    return All;
  for (const std::string &Feature : Features) {
    Flags Config = All.Plainest;
    std::vector<std::string> With = Config.features();
    With.push_back(Feature);
    Config.setFeatures(With);
    if (checkMachine(Config).ok() && belongsTo(Target, Config))
      Add(All.Features, Config);
  }
  const ScalableVectors &Unit = Target.backend().Scalable;
  const std::string Least = Unit.LengthOption.str() + "min",
                    Most = Unit.LengthOption.str() + "max";
  for (unsigned Bits = 256;
       Target.IsScalable && !Pinned.has(Least) && !Pinned.has(Most) &&
       Bits <= Unit.GranuleBits * Unit.MaxVScale;
       Bits *= 2) {
    Flags Config = All.Plainest;
    for (const std::string &Bound : {Least, Most}) {
      Config.set(Bound, std::to_string(Bits));
      All.Lengths.emplace_back(Config, Bits);
    }
  }
  return All;
}

Flags Configurations::pick(const TargetFamily &Target, Random &Rng) const {
  Flags Config = Rng.pickWeighted(Machines[Target.Number]).Config;
  pickPipeline(Config, Rng);
  for (const Flags &Each : Favoured) {
    Flags With = Config.overriddenBy(Each);
    std::vector<std::string> Features = Config.features();
    append_range(Features, Each.features());
    With.setFeatures(Features);
    if (Rng.percent(60) && With.triple().isLittleEndian() &&
        checkMachine(With).ok())
      Config = With;
  }
  if (!Favoured.empty())
    suitSelectorToMode(Config);
  return Config.overriddenBy(Pinned);
}

Flags Configurations::pickRich(Random &Rng) const {
  SmallVector<Choice> Rich;
  for (const TargetFamily *Target : Targets)
    for (const Choice &Each : Machines[Target->Number])
      if (Each.GuessWeight > 0)
        Rich.push_back({Each.Config, Each.GuessWeight});
  return Rich.empty() ? pick(Rng)
                      : Rng.pickWeighted(Rich).Config.overriddenBy(Pinned);
}

Flags Configurations::vary(const Flags &Config, Random &Rng) const {
  if (Rng.percent(35)) {
    Flags Varied = Config;
    while (Varied == Config)
      pickPipeline(Varied, Rng);
    return Varied.overriddenBy(Pinned);
  }
  const TargetFamily &Target = Machine::of(Config).family();
  return Rng.percent(70) && is_contained(Targets, &Target) ? pick(Target, Rng)
                                                           : pick(Rng);
}

std::optional<Flags> Configurations::adopt(const Flags &Stored) const {
  for (const TargetFamily *Target : Targets) {
    if (!suitsTriple(*Target, Stored.triple()))
      continue;
    Flags Config = Stored;
    if (Pinned.has("mcpu") || Pinned.has("mattr")) {
      Config.erase("mcpu");
      Config.erase("mattr");
      Config = Config.overriddenBy(Machines[Target->Number].front().Config);
    }
    Config = Config.overriddenBy(Pinned);
    if (belongsTo(*Target, Config))
      return Config;
  }
  return std::nullopt;
}

} // namespace lanefuzz
