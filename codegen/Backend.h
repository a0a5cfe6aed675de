// The LLVM that this program is linked with.

#ifndef LANEFUZZ_CODEGEN_BACKEND_H
#define LANEFUZZ_CODEGEN_BACKEND_H

#include <string>

namespace llvm {
class Target;
class Triple;
} // namespace llvm

namespace lanefuzz {

/// Registers both targets and llc's options. Later calls do nothing.
void initializeBackend();

/// \p Triple must be one that isSupported().
const llvm::Target &targetFor(const llvm::Triple &Triple);
bool isSupported(const llvm::Triple &Triple);

/// Such as "22.1.8".
std::string llvmVersion();
bool llvmHasAssertions();

/// Changes whenever LLVM is rebuilt, even under the same version.
std::string llvmBuildId();

/// The llc of the same build, or the one that $LANEFUZZ_LLC names.
std::string llcPath();

} // namespace lanefuzz

#endif // LANEFUZZ_CODEGEN_BACKEND_H
