#include "targets/Guest.h"

#include "support/Pattern.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;

namespace lanefuzz {

#define EMBED(Name, Path)                                                      \
  asm(".pushsection .rodata\n" #Name "_begin: .incbin \"" Path "\"\n" #Name    \
      "_end:\n.popsection");                                                   \
  extern "C" const char Name##_begin[], Name##_end[];
EMBED(narrow_floats, LANEFUZZ_NARROW_FLOATS)
#define GUEST EMBED
#include "Guests.def"

StringRef guestImage(const Triple &Triple) {
#define GUEST(Arch, Path)                                                      \
  if (Triple.getArch() == Triple::Arch)                                        \
    return {Arch##_begin, static_cast<size_t>(Arch##_end - Arch##_begin)};
#include "Guests.def"
  return "";
}

StringRef narrowFloatsSource() {
  return {narrow_floats_begin,
          static_cast<size_t>(narrow_floats_end - narrow_floats_begin)};
}

} // namespace lanefuzz
