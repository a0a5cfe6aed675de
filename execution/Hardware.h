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
  /// The lengths of a vector register, in bits, to run at: the shortest that
  /// flags and attributes allow, and one longer.
  std::vector<unsigned> Lengths;
  /// The bits of CallMode.
  unsigned Mode;
};

/// Whether code for \p Config uses only what qemu 7.2 has.
bool runsOnAnyEmulator(const Flags &Config);

/// Whether the emulators can load its object files at all.
bool isLoadable(const Flags &Config);

} // namespace lanefuzz

#endif
