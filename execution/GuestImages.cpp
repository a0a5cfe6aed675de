#include "execution/GuestImages.h"

#define EMBED(Name, File)                                                      \
  asm(".pushsection .rodata\n" #Name "Begin: .incbin \"" LANEFUZZ_GUESTS File  \
      "\"\n" #Name "End:\n.popsection");                                       \
  extern "C" const char Name##Begin[], Name##End[]

EMBED(AArch64, "/guest-aarch64");
EMBED(Riscv, "/guest-riscv64");

llvm::StringRef lanefuzz::guestImage(bool Riscv) {
  return Riscv ? llvm::StringRef(RiscvBegin, RiscvEnd - RiscvBegin)
               : llvm::StringRef(AArch64Begin, AArch64End - AArch64Begin);
}
