#include "mutators/Targets.h"

#include "mutators/Types.h"

using namespace llvm;

namespace lanefuzz {

namespace {
struct Profile {
  TargetKind Target;
  double Weight;
  const char *Options;
};
} // namespace

using enum TargetKind;

/// Sets of features that users ask for. A target's first row is its plainest.
/// A row with a feature that the linked LLVM lacks is skipped.
constexpr Profile Profiles[] = {
    {Neon, 30, ""},
    {Neon, 10, "-mattr=+fullfp16"},
    {Neon, 8, "-mattr=+dotprod"},
    {Neon, 30,
     "-mattr=+v8.6a,+fullfp16,+fp16fml,+bf16,+dotprod,+i8mm,+aes,+sha3"},
    {Neon, 4, "-mattr=+v9.4a,+fullfp16,+cssc,+faminmax,+lut,+fp8,-sve"},
    {Neon, 8, "-mtriple=aarch64_be-linux-gnu"},
    {Neon, 3, "-mattr=+strict-align"},
    {Sve, 20, "-mattr=+sve"},
    {Sve, 25, "-mattr=+sve2,+bf16"},
    {Sve, 12,
     "-mattr=+sve2p1,+bf16,+i8mm,+f32mm,+f64mm,+sve2-bitperm,+sve2-sha3,+sve2-"
     "aes"},
    {Sve, 5, "-mattr=+sve2p2,+bf16,+sve-b16b16,+faminmax,+lut,+fp8"},
    {Sve, 9, "-mattr=+sve -aarch64-sve-vector-bits-min=256"},
    {Sve, 9,
     "-mattr=+sve2,+bf16 -aarch64-sve-vector-bits-min=512 "
     "-aarch64-sve-vector-bits-max=512"},
    {Sve, 8, "-mattr=+sme2,+bf16 -force-streaming"},
    {Sve, 5, "-mattr=+sve2,+sme -force-streaming-compatible"},
    {Rvv, 25, "-mattr=+m,+f,+d,+v"},
    {Rvv, 14, "-mattr=+m,+f,+d,+v,+zfh,+zvfh"},
    {Rvv, 12, "-mattr=+m,+f,+d,+v,+zfhmin,+zvfhmin,+zfbfmin,+zvfbfmin"},
    {Rvv, 4, "-mattr=+m,+f,+d,+v,+zvfhmin"},
    {Rvv, 14,
     "-mattr=+m,+f,+d,+v,+a,+c,+zba,+zbb,+zbs,+zicond,+zfa,+zfh,+zvfh,"
     "+zvfbfwma,+zvbb,+zvbc,+zvkned"},
    {Rvv, 5, "-mattr=+m,+f,+d,+v,+zvl512b"},
    {Rvv, 4, "-mattr=+f,+d,+v"},
    {Rvv, 5, "-mattr=+m,+zve32x,+zvl128b"},
    {Rvv, 5, "-mattr=+m,+f,+d,+zve32f,+zvl128b"},
    {Rvv, 4, "-mattr=+m,+f,+zve64x"},
    {Rvv, 3, "-mattr=+f,+d,+zve64d"},
};

/// The weight that all of a target's CPUs share.
constexpr double CpuWeight = 6;

StringRef nameOf(TargetKind Target) {
  return std::array{"neon", "sve", "rvv"}[static_cast<size_t>(Target)];
}

TargetKind targetOf(const Machine &M) {
  if (M.isRiscv())
    return Rvv;
  return M.hasScalableVectors() ? Sve : Neon;
}

bool fitsRegister(Type *Ty, TargetKind Target) {
  if (Ty->isStructTy() || Ty->isFunctionTy())
    return all_of(Ty->subtypes(),
                  [&](Type *Part) { return fitsRegister(Part, Target); });
  if (!Ty->isVectorTy())
    return true;
  const unsigned Size = lanesOf(Ty) * bitsOf(Ty);
  if (!isOrdinary(Ty))
    return false;
  if (Target == TargetKind::Rvv)
    return Size <= 512 && lanesOf(Ty) <= 64;
  if (!Ty->isScalableTy())
    return bitsOf(Ty) > 1 && (Size == 64 || Size == 128);
  return Size == 128 || (bitsOf(Ty) == 1 && Size >= 2 && Size <= 16);
}

static Flags tripleOf(TargetKind Target) {
  return Flags::fromString(Target == Rvv ? "-mtriple=riscv64-linux-gnu"
                                         : "-mtriple=aarch64-linux-gnu");
}

static Flags configOf(const Profile &Row) {
  return tripleOf(Row.Target).overriddenBy(Flags::fromString(Row.Options));
}

Flags baseConfig(TargetKind Target) {
  return configOf(*find_if(
      Profiles, [&](const Profile &Row) { return Row.Target == Target; }));
}

static bool hasVectorsOf(TargetKind Target, const Flags &Config) {
  const Machine &M = Machine::of(Config);
  // LLVM does not support vector registers of 32 bits.
  if (Target == Rvv)
    return M.hasScalableVectors() && M.has("zvl64b");
  return targetOf(M) == Target;
}

void Configurations::addProfiles(TargetKind Target) {
  std::vector<Choice> &Choices = Machines[static_cast<size_t>(Target)];
  for (const Profile &Row : Profiles) {
    const Flags Config = configOf(Row);
    if (Row.Target == Target && checkMachine(Config).ok() &&
        Config.validate().ok())
      Choices.push_back({Config, Row.Weight});
  }
  std::vector<Flags> Cpus;
  for (const std::string &Cpu : knownCpus(tripleOf(Target).triple())) {
    Flags Config = tripleOf(Target);
    Config.set("mcpu", Cpu);
    if (hasVectorsOf(Target, Config) &&
        Machine::of(Config).has(Target == Rvv ? "64bit" : "neon"))
      Cpus.push_back(Config);
  }
  for (const Flags &Config : Cpus)
    Choices.push_back({Config, CpuWeight / static_cast<double>(Cpus.size())});
}

bool Configurations::addPinnedMachine(TargetKind Target, bool WasAskedFor) {
  Flags Config = tripleOf(Target).overriddenBy(Pinned);
  if (!hasVectorsOf(Target, Config)) {
    // A CPU is taken as it is. Features alone may leave the vector unit
    // implied.
    if (!Pinned.has("mcpu") && (WasAskedFor || Target == Rvv))
      Config = baseConfig(Target).overriddenBy(Pinned);
    if (targetOf(Machine::of(Config)) != Target)
      return false;
  }
  Machines[static_cast<size_t>(Target)].push_back({Config, 1});
  return true;
}

absl::StatusOr<Configurations>
Configurations::create(ArrayRef<TargetKind> Targets, const Flags &Pinned) {
  RETURN_IF_ERROR(checkMachine(Pinned));
  Configurations Result;
  Result.Pinned = Pinned;
  if (Pinned.has("march")) {
    Result.Pinned.set("mtriple",
                      Pinned.triple(tripleOf(Neon).get("mtriple")).str());
    Result.Pinned.erase("march");
  }
  for (const TargetKind Target : AllTargets) {
    const bool WasAskedFor = is_contained(Targets, Target);
    if (!WasAskedFor && !Targets.empty())
      continue;
    const Flags Config = tripleOf(Target).overriddenBy(Result.Pinned);
    bool Fits = Config.triple().isRISCV() == (Target == Rvv) &&
                checkMachine(Config).ok();
    if (Fits && (Pinned.has("mcpu") || Pinned.has("mattr")))
      Fits = Result.addPinnedMachine(Target, WasAskedFor);
    else if (Fits)
      Result.addProfiles(Target);
    if (Fits)
      Result.Targets.push_back(Target);
    else if (WasAskedFor)
      return failure("the target " + nameOf(Target) +
                     " does not fit the flags " + Pinned.str());
  }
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

static void pickPipeline(Flags &Config, Random &Rng) {
  for (const char *Name : {"O", "global-isel", "global-isel-abort"})
    Config.erase(Name);
  const unsigned Draw = Rng.below(100);
  if (Draw < 8) {
    Config.set("O", "0");
    // AArch64 then has FastISel in place of GlobalISel.
    if (Draw < 3 && Config.triple().isAArch64())
      Config.set("global-isel", "0");
  } else if (Draw < 14) {
    Config.set("O", Draw < 11 ? "1" : "3");
  } else if (Draw < 22) {
    // What GlobalISel cannot do yet falls back to SelectionDAG, as in clang.
    Config.set("global-isel");
    Config.set("global-isel-abort", "0");
  }
}

Flags Configurations::pick(TargetKind Target, Random &Rng) const {
  Flags Config = Rng.pickWeighted(Machines[static_cast<size_t>(Target)]).Config;
  pickPipeline(Config, Rng);
  return Config.overriddenBy(Pinned);
}

Flags Configurations::vary(const Flags &Config, Random &Rng) const {
  if (Rng.percent(35)) {
    Flags Varied = Config;
    pickPipeline(Varied, Rng);
    return Varied.overriddenBy(Pinned);
  }
  const TargetKind Target = targetOf(Machine::of(Config));
  return Rng.percent(70) && is_contained(Targets, Target) ? pick(Target, Rng)
                                                          : pick(Rng);
}

std::optional<Flags> Configurations::adopt(const Flags &Stored) const {
  for (const TargetKind Target : Targets) {
    if (Stored.triple().isRISCV() != (Target == Rvv))
      continue;
    Flags Config = Stored;
    if (Pinned.has("mcpu") || Pinned.has("mattr")) {
      Config.erase("mcpu");
      Config.erase("mattr");
      Config = Config.overriddenBy(
          Machines[static_cast<size_t>(Target)].front().Config);
    }
    Config = Config.overriddenBy(Pinned);
    if (targetOf(Machine::of(Config)) == Target)
      return Config;
  }
  return std::nullopt;
}

} // namespace lanefuzz
