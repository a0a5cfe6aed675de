// The flags that a campaign draws from.

#ifndef LANEFUZZ_TARGETS_CONFIGURATIONS_H
#define LANEFUZZ_TARGETS_CONFIGURATIONS_H

#include "support/Random.h"
#include "targets/Machine.h"

namespace lanefuzz {

/// The plainest flags for \p Family.
Flags baseConfig(const TargetFamily &Family);

/// The features of the linked LLVM that extend the vector unit of \p Family,
/// each with the plainest flags that have it.
std::vector<std::pair<std::string, Flags>>
vectorFeaturesOf(const TargetFamily &Family);

/// The family with scalable vectors for a supported \p Triple.
const TargetFamily &scalableFamilyOf(const llvm::Triple &Triple);

class Configurations {
public:
  /// No \p Targets means all that fit \p Pinned, the user's own flags. Those
  /// that are not fuzzed by default then count only if no other fits.
  static absl::StatusOr<Configurations>
  create(llvm::ArrayRef<const TargetFamily *> Targets,
         const Flags &Pinned = {});

  llvm::ArrayRef<const TargetFamily *> targets() const { return Targets; }

  Flags pick(Random &Rng) const { return pick(*Rng.pick(Targets), Rng); }
  Flags pick(const TargetFamily &Target, Random &Rng) const;
  /// A machine with as many intrinsics as can be had, unless the user has
  /// pinned one.
  Flags pickRich(Random &Rng) const;

  /// The machines of \p Target in which one thing is at an extreme.
  struct Corners {
    Flags Plainest;
    /// Each profile as it is, at -O0 and with GlobalISel.
    std::vector<Flags> Profiles;
    /// The plainest with each feature of a profile by itself, and each CPU.
    std::vector<Flags> Features, Cpus;
    /// The plainest with each least vector length, in bits, and with each exact
    /// one.
    std::vector<std::pair<Flags, unsigned>> Lengths;
  };
  Corners corners(const TargetFamily &Target) const;

  /// \p Config with another machine, or another level and selector.
  Flags vary(const Flags &Config, Random &Rng) const;

  /// A stored input's flags as this campaign must use them, or nothing if the
  /// input is for a target that it leaves out.
  std::optional<Flags> adopt(const Flags &Stored) const;

  /// Most picks will have each of \p Options that suits their target.
  void favour(std::vector<Flags> Options) { Favoured = std::move(Options); }

  /// Leaves out the machines that do not fit, unless a target has no other.
  void keepIf(llvm::function_ref<bool(const Flags &)> Fits);

private:
  struct Choice {
    Flags Config;
    double Weight;
    double GuessWeight = 0;
    /// Whether it is the plainest with one more feature.
    bool IsOfOneFeature = false;
  };

  /// False if the pinned flags rule it out.
  bool add(const TargetFamily &Target, bool WasAskedFor);
  void addProfiles(const TargetFamily &Target);
  bool addPinnedMachine(const TargetFamily &Target, bool WasAskedFor);

  std::vector<Flags> Favoured;
  std::vector<const TargetFamily *> Targets;
  std::array<std::vector<Choice>, MaxFamilies> Machines;
  Flags Pinned;
};

} // namespace lanefuzz

#endif
