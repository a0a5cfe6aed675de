// The hardware that a function may run on.

#ifndef LANEFUZZ_EXECUTION_HARNESS_HARDWARE_H
#define LANEFUZZ_EXECUTION_HARNESS_HARDWARE_H

#include "targets/Machine.h"
#include <optional>

namespace lanefuzz {

struct Hardware {
  /// Declines if code for \p F cannot be run. Its module holds what it calls.
  static absl::StatusOr<Hardware> of(const Flags &Config,
                                     const llvm::Function &F);

  unsigned vscaleAt(unsigned Bits) const {
    return Bits / Target.backend().Scalable.GranuleBits;
  }

  unsigned bitsAt(unsigned VScale) const {
    return VScale * Target.backend().Scalable.GranuleBits;
  }

  bool hasFloatAbi() const { return Mode & FloatAbiMode; }
  /// Whether ZA is on in the calls with the set of arguments \p Set: for the
  /// function to share, or for it to leave to its caller.
  bool hasTilesIn(unsigned Set) const;
  /// The state in which those calls are made, with vectors of \p Bits.
  GuestCall setupFor(unsigned Set, unsigned Bits) const;

  const Machine &Target;
  /// The lengths of a vector register, in bits, that flags and attributes
  /// allow, the shortest first.
  std::vector<unsigned> Lengths;
  /// The bits of CallMode that every call has.
  uint32_t Mode = 0;
  KeptRegisters Kept = {};
  /// Whether any function uses ZA or ZT0.
  bool HasState = false;
  /// Whether every other call is made in streaming mode.
  bool RunsInEitherMode = false;
  /// Whether flags put all code in a mode, which LLVM then calls libraries in.
  bool IsModeForced = false;
  /// The index into GuestCall::Lengths of the mode whose length no result
  /// depends on, where the function changes modes.
  std::optional<unsigned> FreeLength;
};

/// Whether what \p F computes depends on the vector length, its callees aside.
bool dependsOnLength(const llvm::Function &F);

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
