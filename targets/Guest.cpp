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

} // namespace lanefuzz
