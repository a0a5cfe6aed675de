#include "execution/emulator/Emulators.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace lanefuzz {

std::vector<std::string> findQemus(const Triple &Triple) {
  const std::string Name =
      "qemu-" + Triple::getArchTypeName(Triple.getArch()).str();
  const std::string Folder =
      sys::Process::GetEnv("LANEFUZZ_EMULATORS").value_or(LANEFUZZ_EMULATORS);
  std::vector<std::string> Found;
  for (const ErrorOr<std::string> &Path :
       {sys::findProgramByName(Name, {Folder}), sys::findProgramByName(Name)})
    if (Path && (Found.empty() || !sys::fs::equivalent(*Path, Found.front())))
      Found.push_back(*Path);
  return Found;
}

std::string linkerFolder() { return LANEFUZZ_LINKER_FOLDER; }

} // namespace lanefuzz
