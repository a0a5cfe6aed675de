#include "compat/Version.h"

#include "support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Object/BuildID.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <link.h>

using namespace llvm;

namespace lanefuzz {

std::string llvmVersion() { return LLVM_VERSION_STRING; }

bool llvmHasAssertions() {
#ifdef NDEBUG
  return false;
#else
  return true;
#endif
}

std::vector<LoadedLibrary> sharedLlvmLibraries() {
  std::vector<LoadedLibrary> Found;
  dl_iterate_phdr(
      [](dl_phdr_info *Loaded, size_t, void *List) {
        uintptr_t Size = 0;
        for (const auto &Segment :
             ArrayRef(Loaded->dlpi_phdr, Loaded->dlpi_phnum))
          Size = std::max<uintptr_t>(Size, Segment.p_vaddr + Segment.p_memsz);
        if (sys::path::filename(Loaded->dlpi_name).starts_with("libLLVM"))
          static_cast<decltype(Found) *>(List)->push_back(
              {Loaded->dlpi_name, Loaded->dlpi_addr, Size});
        return 0;
      },
      &Found);
  return Found;
}

std::string llvmBuildId() {
  static const std::string Id = [] {
    // The linker's hash of this program covers an LLVM that is linked in.
    const auto Program =
        cantFail(object::ObjectFile::createObjectFile("/proc/self/exe"));
    std::string Parts = toHex(object::getBuildID(Program.getBinary()));
    for (const LoadedLibrary &Library : sharedLlvmLibraries())
      if (sys::fs::file_status File; !sys::fs::status(Library.Path, File))
        Parts += std::to_string(sys::toTimeT(File.getLastModificationTime()));
    return llvmVersion() + "-" + contentName(Parts, 12);
  }();
  return Id;
}

std::string llcPath() {
  return sys::Process::GetEnv("LANEFUZZ_LLC")
      .value_or(LANEFUZZ_LLVM_TOOLS "/llc");
}

VersionTuple parseVersion(StringRef Text) {
  VersionTuple Version;
  std::ignore = Version.tryParse(
      Text.take_while([](char C) { return isDigit(C) || C == '.'; }));
  return Version;
}

} // namespace lanefuzz
