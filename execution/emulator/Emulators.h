// Finds this machine's tools for running code.

#ifndef LANEFUZZ_EXECUTION_EMULATOR_EMULATORS_H
#define LANEFUZZ_EXECUTION_EMULATOR_EMULATORS_H

#include "llvm/TargetParser/Triple.h"

#include <vector>

namespace lanefuzz {

/// The paths of qemu-user for \p Triple, the best first: the one that the build
/// was given or that $LANEFUZZ_EMULATORS holds, and then the one on the PATH.
std::vector<std::string> findQemus(const llvm::Triple &Triple);

/// The folder of the clang and the lld that built the guests.
std::string linkerFolder();

} // namespace lanefuzz

#endif
