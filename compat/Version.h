// Which LLVM this program is linked with.

#ifndef LANEFUZZ_COMPAT_VERSION_H
#define LANEFUZZ_COMPAT_VERSION_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/VersionTuple.h"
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

/// Of a version such as "24.0.0git".
llvm::VersionTuple parseVersion(llvm::StringRef Text);

} // namespace lanefuzz

#endif
