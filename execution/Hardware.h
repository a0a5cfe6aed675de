// The hardware that a function may run on.

#ifndef LANEFUZZ_EXECUTION_HARDWARE_H
#define LANEFUZZ_EXECUTION_HARDWARE_H

#include "targets/Machine.h"

namespace lanefuzz {

struct Hardware {
  /// Fails, with a short cause, if code for \p F cannot be run.
  static absl::StatusOr<Hardware> of(const Flags &Config,
                                     const llvm::Function &F);

  unsigned vscaleAt(unsigned Bits) const {
    return Bits / Target.backend().Scalable.GranuleBits;
  }

  unsigned bitsAt(unsigned VScale) const {
    return VScale * Target.backend().Scalable.GranuleBits;
  }

  const Machine &Target;
  /// The lengths of a vector register, in bits, that flags and attributes
  /// allow, the shortest first.
  std::vector<unsigned> Lengths;
  /// The bits of CallMode.
  unsigned Mode;
};

/// The machine of \p Config, and the plainest way to compile for it.
Flags plainest(const Flags &Config);

/// Whether code for \p Config uses only what qemu 7.2 has.
bool runsOnAnyEmulator(const Flags &Config);

/// Whether the emulators can load its object files at all.
bool isLoadable(const Flags &Config);
/// The triple for Linux on the architecture of \p Config.
std::string linuxTripleOf(const Flags &Config);

} // namespace lanefuzz

#endif
