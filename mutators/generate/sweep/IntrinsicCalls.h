// Gives a number to each call of a target intrinsic that LLVM's tests make.

#ifndef LANEFUZZ_MUTATORS_GENERATE_SWEEP_INTRINSICCALLS_H
#define LANEFUZZ_MUTATORS_GENERATE_SWEEP_INTRINSICCALLS_H

#include "contract/Attested.h"
#include "ir/Input.h"
#include "targets/Configurations.h"

namespace lanefuzz {

/// Those that need one machine.
struct IntrinsicCalls {
  /// For each machine of \p Target that the tests use, and \p Configs allow.
  static std::vector<IntrinsicCalls> of(const TargetFamily &Target,
                                        const Configurations &Configs);

  /// The call alone, on arguments. Nothing if its types cannot be written.
  std::optional<Program> write(uint64_t Number, const Program &Sibling) const;

  Flags Config;
  /// Each with the place of its immediates in the row's lists.
  std::vector<std::pair<const AttestedCall *, unsigned>> Calls;
};

} // namespace lanefuzz

#endif // LANEFUZZ_MUTATORS_GENERATE_SWEEP_INTRINSICCALLS_H
