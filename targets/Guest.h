// The program that runs under the emulator, from guest/.

#ifndef LANEFUZZ_TARGETS_GUEST_H
#define LANEFUZZ_TARGETS_GUEST_H

#include "targets/Backend.h"
#include "targets/guest/Protocol.h"

namespace lanefuzz {

/// A static Linux program. Empty if there is none for \p Triple. Each backend's
/// assembly in guest/ gives it these functions:
///
/// lanefuzz_call(Block) fills the registers and a fresh stack with junk, and
/// calls the harness. It ends in lanefuzz_done().
///
/// lanefuzz_shim is what the harness calls. It calls the function under test
/// with the same arguments, and notes the registers on either side of that.
///
/// lanefuzz_callee(Traits) is what a stand-in calls. It checks the state that a
/// caller owes a callee, and destroys all that a callee may.
///
/// lanefuzz_vector_type() gives vtype, where there is one.
///
/// lanefuzz_syscall(Number, ...) makes a system call with six arguments.
///
/// The stack ends at lanefuzz_stack, after which FENCE bytes are left unused.
llvm::StringRef guestImage(const llvm::Triple &Triple);

/// The C source of the guest's conversions of 16-bit floats.
llvm::StringRef narrowFloatsSource();

} // namespace lanefuzz

#endif
