#include "targets/Guest.h"

#include "support/Pattern.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace lanefuzz {

#define GUEST(Arch, Path)                                                      \
  asm(".pushsection .rodata\n" #Arch "_begin: .incbin \"" Path "\"\n" #Arch    \
      "_end:\n.popsection");                                                   \
  extern "C" const char Arch##_begin[], Arch##_end[];
#include "Guests.def"

StringRef guestImage(const Triple &Triple) {
#define GUEST(Arch, Path)                                                      \
  if (Triple.getArch() == Triple::Arch)                                        \
    return {Arch##_begin, static_cast<size_t>(Arch##_end - Arch##_begin)};
#include "Guests.def"
  return "";
}

std::string guestRoutines(const Triple &Triple) {
  static const std::map<StringRef, StringRef> Files = {
#include "Routines.inc"
  };
  static const RE2 Padding(R"((?sm)/\*.*?\*/|^\s+)");
  const std::string Text =
      Files.at(findBackend(Triple)->Emulator.Routines).str();
  return formatv(".set WORD, {0}\n{1}", Triple.isArch32Bit() ? 4 : 8,
                 replaceAll(replaceAll(Text, Padding, ""), Padding, ""));
}

} // namespace lanefuzz
