// The hardware that a function may run on.

#ifndef LANEFUZZ_EXECUTION_VECTORLENGTHS_H
#define LANEFUZZ_EXECUTION_VECTORLENGTHS_H

#include "codegen/Input.h"

namespace lanefuzz {

/// The lengths of a vector register, in bits, to run \p F at: the shortest that
/// its flags and attributes allow, and one longer. Fails, with a short cause,
/// if its configuration cannot be run.
absl::StatusOr<std::vector<unsigned>> vectorLengthsFor(const Flags &Config,
                                                       const llvm::Function &F);

/// Whether code for \p Config uses only what qemu 7.2 has, and calls libraries
/// in the default ABI.
bool runsOnAnyEmulator(const Flags &Config);

inline unsigned vscaleOf(unsigned Bits, bool Riscv) {
  return Bits / (Riscv ? 64 : 128);
}

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_VECTORLENGTHS_H
