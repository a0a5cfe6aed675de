#include "execution/Demonstration.h"

#include "targets/Guest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace lanefuzz {

static std::string assemble(StringRef Block) {
  std::string Text = ".pushsection .block,\"aw\",@progbits\nlanefuzz_block:\n";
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

/// Adds a main() that calls the harness, and the function that then writes the
/// bytes of \p Wrong and exits. Its status is 1 if a register was clobbered.
static void addMain(Module &M, uint64_t Base, const Difference &Wrong,
                    unsigned Mode) {
  IRBuilder<> B(M.getContext());
  IntegerType *Word = B.getIntPtrTy(M.getDataLayout());
  Function *Entry = M.getFunction(Harness::EntryName);
  auto Define = [&](StringRef Name) {
    Function *F =
        Function::Create(FunctionType::get(B.getVoidTy(), Word, false),
                         Function::ExternalLinkage, Name, M);
    F->addFnAttr(Attribute::NoUnwind);
    B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
    return F;
  };
  auto Call = [&](StringRef Name, ArrayRef<Value *> Arguments) {
    B.CreateCall(
        M.getOrInsertFunction(
            Name,
            FunctionType::get(
                B.getVoidTy(),
                map_to_vector(Arguments, std::mem_fn(&Value::getType)), false)),
        Arguments);
  };
  auto Number = [&](uint64_t Value) { return ConstantInt::get(Word, Value); };
  constexpr unsigned Write = 64, Exit = 93;

  Define("main");
  Call("lanefuzz_call", {Number(Base), Entry, Number(Mode)});
  B.CreateUnreachable();
  Value *Status = Define("lanefuzz_done")->getArg(0);
  Call("lanefuzz_syscall", {Number(Write), Number(1),
                            Number(Base + Wrong.Offset), Number(Wrong.Size)});
  Call("lanefuzz_syscall", {Number(Exit), Status, Number(0), Number(0)});
  B.CreateUnreachable();
}

Demonstration demonstrate(const Program &Harnessed, const Harness &Calls,
                          const Trial &Call, const Difference &Wrong,
                          unsigned Mode, StringRef Emulator, bool UsesHelpers) {
  Program Whole = Harnessed.clone();
  addMain(Whole.module(), Calls.base(), Wrong, Mode);
  std::set<std::string> Variables;
  for (const auto &[Name, Offset] : Calls.variables())
    Variables.insert(
        formatv(".globl {0}\n.set {0}, lanefuzz_block + {1}\n", Name, Offset));
  Whole.module().setModuleInlineAsm(guestRoutines(Whole.Config.triple()) +
                                    assemble(Call.Heap.initial()) +
                                    join(Variables, ""));

  std::string Expected;
  for (size_t Byte = Wrong.Offset; Byte < Wrong.Offset + Wrong.Size; ++Byte)
    Expected += " " + (Call.Heap.known()[Byte] == '\xFF'
                           ? toHex(Call.Heap.bytes().substr(Byte, 1), true)
                           : "??");
  const std::string Placement =
      formatv("--section-start=.block={0:x}", Calls.base());
  const std::string Link =
      UsesHelpers ? formatv("clang --target={0}-linux-gnu -static -fuse-ld=lld "
                            "-Wl,{1} demo.o -lm -latomic",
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
