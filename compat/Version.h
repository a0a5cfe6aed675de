// Which LLVM this program is linked with.

#ifndef LANEFUZZ_COMPAT_VERSION_H
#define LANEFUZZ_COMPAT_VERSION_H

#include <cstdint>
#include <string>
#include <vector>

namespace lanefuzz {

/// Such as "22.1.8".
std::string llvmVersion();
bool llvmHasAssertions();

struct LoadedLibrary {
  std::string Path;
  uintptr_t Address, Size;
};

/// Empty if LLVM is linked in.
std::vector<LoadedLibrary> sharedLlvmLibraries();

/// Changes whenever LLVM is rebuilt, even under the same version.
std::string llvmBuildId();

/// The llc of the same build, or the one that $LANEFUZZ_LLC names.
std::string llcPath();

} // namespace lanefuzz

#endif
