// Makes the linked LLVM ready to generate code.

#ifndef LANEFUZZ_TARGETS_REGISTRY_H
#define LANEFUZZ_TARGETS_REGISTRY_H

namespace llvm {
class Target;
class Triple;
} // namespace llvm

namespace lanefuzz {

/// Registers the backends and llc's options. Later calls do nothing.
void initializeLlvm();

/// \p Triple must be one that isSupported().
const llvm::Target &targetFor(const llvm::Triple &Triple);

} // namespace lanefuzz

#endif
