// A target is a named family of configurations.

#ifndef LANEFUZZ_MUTATORS_TARGETS_H
#define LANEFUZZ_MUTATORS_TARGETS_H

#include "codegen/Flags.h"
#include "codegen/Machine.h"
#include "support/Random.h"

#include <cstdint>
#include <vector>

namespace lanefuzz {

enum class TargetKind : uint8_t { Neon, Sve, Rvv };
constexpr std::array AllTargets = {TargetKind::Neon, TargetKind::Sve,
                                   TargetKind::Rvv};

llvm::StringRef nameOf(TargetKind Target);
TargetKind targetOf(const Machine &M);
/// Target intrinsics and inline assembly take only types that fit registers as
/// they are. Others can get past an LLVM without assertions by luck.
bool fitsRegister(llvm::Type *Ty, TargetKind Target);

/// The plainest flags for \p Target.
Flags baseConfig(TargetKind Target);

/// The configurations that a campaign may use.
class Configurations {
public:
  /// No \p Targets means all that fit \p Pinned, the user's own flags.
  static absl::StatusOr<Configurations>
  create(llvm::ArrayRef<TargetKind> Targets, const Flags &Pinned = {});

  llvm::ArrayRef<TargetKind> targets() const { return Targets; }

  Flags pick(Random &Rng) const { return pick(Rng.pick(Targets), Rng); }
  Flags pick(TargetKind Target, Random &Rng) const;
  /// \p Config with another machine, or another level and selector.
  Flags vary(const Flags &Config, Random &Rng) const;
  /// A stored input's flags as this campaign must use them, or nothing if the
  /// input is for a target that it leaves out.
  std::optional<Flags> adopt(const Flags &Stored) const;
  /// Leaves out the machines that do not fit, unless a target has no other.
  void keepIf(llvm::function_ref<bool(const Flags &)> Fits);

private:
  struct Choice {
    Flags Config;
    double Weight;
  };
  void addProfiles(TargetKind Target);
  bool addPinnedMachine(TargetKind Target, bool WasAskedFor);

  std::vector<TargetKind> Targets;
  std::array<std::vector<Choice>, AllTargets.size()> Machines;
  Flags Pinned;
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_TARGETS_H
