#include "execution/Demonstration.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {

static std::string assemble(StringRef Block) {
  std::string Text = ".pushsection .block,\"aw\",@progbits\n";
  while (!Block.empty()) {
    const size_t Run =
        Block.take_while([](char C) { return C == Memory::Filler; }).size();
    constexpr size_t Row = 32;
    if (Run >= Row / 2) {
      Text += formatv(".fill {0},1,{1}\n", Run,
                      +static_cast<uint8_t>(Memory::Filler));
      Block = Block.substr(Run);
    } else {
      Text += ".byte " +
              join(map_range(Block.take_front(Row).bytes(),
                             [](uint8_t Byte) { return std::to_string(Byte); }),
                   ",") +
              "\n";
      Block = Block.substr(Row);
    }
  }
  return Text + ".popsection\n";
}

Demonstration demonstrate(const Program &Harnessed, const Trial &Call,
                          const Difference &Wrong, StringRef Emulator,
                          bool UsesHelpers) {
  const bool Riscv = Harnessed.Config.triple().isRISCV();
  // Calls the harness, writes some of the block to standard output, and exits.
  const char *Main =
      Riscv ? ".globl main\nmain: li a0,{0}; call {1}; li a0,1; li a1,{2}; li "
              "a2,{3}\n"
              "li a7,64; ecall; li a0,0; li a7,93; ecall\n"
            : ".globl main\nmain: ldr x0,={0}; bl {1}; mov x0,1; ldr x1,={2}; "
              "mov x2,{3}\n"
              "mov x8,64; svc 0; mov x0,0; mov x8,93; svc 0; .ltorg\n";
  Program Whole = Harnessed.clone();
  Whole.module().setModuleInlineAsm(
      formatv(Main, Memory::Base, Harness::EntryName,
              Memory::Base + Wrong.Offset, Wrong.Size)
          .str() +
      assemble(Call.Heap.initial()));

  std::string Expected;
  for (size_t Byte = Wrong.Offset; Byte < Wrong.Offset + Wrong.Size; ++Byte)
    Expected += " " + (Call.Heap.known()[Byte] == '\xFF'
                           ? toHex(Call.Heap.bytes().substr(Byte, 1), true)
                           : "??");
  const std::string Placement =
      formatv("--section-start=.block={0:x}", Memory::Base);
  const std::string Link =
      UsesHelpers ? formatv("clang --target={0}-linux-gnu -static -fuse-ld=lld "
                            "-Wl,{1} demo.o -lm",
                            Harnessed.Config.triple().getArchName(), Placement)
                        .str()
                  : "ld.lld -e main " + Placement + " demo.o";
  return {
      Whole.toText(),
      formatv(
          "llc {0} demo.ll -o demo.o\n{1} -o demo\n{2} | od -An -v -w{3} -tx1\n"
          "# Correct code prints, with ?? for any byte:\n#{4}\n",
          Whole.Config.str(), Link, Emulator, Wrong.Size, Expected)};
}

} // namespace lanefuzz
