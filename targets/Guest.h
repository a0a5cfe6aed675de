// The program that runs under the emulator, from guest/.

#ifndef LANEFUZZ_TARGETS_GUEST_H
#define LANEFUZZ_TARGETS_GUEST_H

#include "targets/Backend.h"

namespace lanefuzz {

/// Tells the routine lanefuzz_call what the machine has, as bits.
enum CallMode : uint8_t {
  ScalableMode = 1,
  StreamingMode = 2,
  FloatAbiMode = 4
};

/// A static Linux program. Empty if there is none for \p Triple. Each backend's
/// assembly in guest/ gives it two functions:
///
/// lanefuzz_call(Argument, Function, Mode) fills the registers and a fresh
/// stack with rubbish, and calls Function(Argument). It then ends in
/// lanefuzz_done(Broken), where Broken is 1 if a callee-saved register changed.
///
/// lanefuzz_syscall(Number, ...) makes a system call with six arguments.
///
/// The stack ends at lanefuzz_stack, after which FENCE bytes are left unused.
llvm::StringRef guestImage(const llvm::Triple &Triple);

} // namespace lanefuzz

#endif
