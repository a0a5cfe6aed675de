#include "execution/harness/Demonstration.h"

#include "execution/harness/Slots.h"
#include "support/Pattern.h"
#include "support/Process.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace llvm;

namespace lanefuzz {

/// The widest number of C that \p Element is made of, in bytes.
static size_t unitOf(Type *Element) {
  const size_t Bytes = widthOf(Element) / 8;
  return std::min<size_t>(Bytes & -Bytes, 8);
}

/// \p Bytes as little-endian numbers of \p Unit bytes, in hex.
static std::vector<std::string> numbersIn(StringRef Bytes, size_t Unit) {
  std::vector<std::string> Numbers;
  for (; Bytes.size() >= Unit; Bytes = Bytes.drop_front(Unit))
    Numbers.push_back(
        toHex(std::string(std::reverse_iterator(Bytes.begin() + Unit),
                          std::reverse_iterator(Bytes.begin())),
              /*LowerCase=*/true));
  return Numbers;
}

static std::string put(StringRef Block, size_t Offset, size_t Size, size_t Unit,
                       const Value *Owner, StringRef Role) {
  std::string Name = "memory that pointers lead to";
  if (Owner) {
    Name = Role;
    raw_string_ostream Stream(Name);
    Owner->printAsOperand(Stream, /*PrintType=*/Role.empty());
  }
  return formatv("  // {0}\n  PUT({1}, uint{2}_t, 0x{3});\n",
                 replaceAll(Name, compiled(R"([^ -\[\]-~]|\?)"), "_"), Offset,
                 8 * Unit,
                 join(numbersIn(Block.substr(Offset, Size), Unit), ", 0x"));
}

static std::string fillBlock(const Harness &Calls, const Trial &Call) {
  const StringRef Block = Call.Heap.initial();
  std::string Text;
  for (const Harness::Slot &Each : Calls.slots())
    if (Each.Parameter && !Each.Parameter->use_empty())
      Text += put(Block, Each.Offset,
                  countLanes(Each.Stored, Call.VScale) *
                      Call.Heap.bitsFor(Each.Stored) / 8,
                  unitOf(Each.Stored), Each.Parameter, "");
  constexpr size_t Word = 8;
  for (const auto &[Owner, Offset, Size] : Call.Objects) {
    const StringRef Own = Block.substr(Offset, alignTo(Size, Word));
    if (const size_t First = Own.find_first_not_of(Memory::Filler);
        First != StringRef::npos)
      Text += put(Block, Offset + alignDown(First, Word),
                  alignTo(Own.find_last_not_of(Memory::Filler) + 1, Word) -
                      alignDown(First, Word),
                  Word, Owner, "behind ");
  }
  return Text;
}

Demonstration demonstrate(const Program &Harnessed, const Harness &Calls,
                          const Trial &Call, const Difference &Wrong,
                          StringRef Emulator) {
  constexpr size_t MaxFilling = 3000;
  const Triple Target = Harnessed.Config.triple();
  const std::string Filling = fillBlock(Calls, Call);
  if (!Target.isLittleEndian() || Target.isArch32Bit())
    return {.Commands = "no C library is at hand for its target"};
  if (Machine::of(Harnessed.Config, &Calls.function()).isStreaming())
    return {.Commands = "it must be called in streaming mode"};
  if (Calls.stateOffset())
    return {.Commands = "it needs a caller that sets up ZA or FPMR"};
  if (Filling.size() > MaxFilling)
    return {.Commands = "its arguments are too large to read"};

  const size_t Unit = std::min<size_t>(Wrong.LaneSize & -Wrong.LaneSize, 8);
  const std::string Driver = formatv(
      R"(#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

// In demo.ll. It takes the arguments from the block, and puts the result there.
void {0}(char *block);
#define PUT(at, T, ...) memcpy(block + at, (T[]){{__VA_ARGS__}, sizeof((T[]){{__VA_ARGS__}))

int main(void) {{
  char *block = mmap((void *){1:x}, {2}, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_FIXED, -1, 0);
  memset(block, 0xa5, {2});
{3}  {0}(block);
  for (int i = 0; i < {4}; ++i)
    printf(" %0{5}llx", (unsigned long long)((uint{6}_t *)(block + {7}))[i]);
  puts("");
}
)",
      Harness::EntryName, Calls.base(), Call.Heap.initial().size(), Filling,
      Wrong.Size / Unit, 2 * Unit, 8 * Unit, Wrong.Offset);

  std::vector<std::string> Expected =
      numbersIn(Call.Heap.bytes().substr(Wrong.Offset, Wrong.Size), Unit);
  for (const auto &[Number, Mask] :
       zip(Expected,
           numbersIn(Call.Heap.known().substr(Wrong.Offset, Wrong.Size), Unit)))
    for (const auto &[Digit, Known] : zip(Number, Mask))
      Digit = Known == 'f' ? Digit : '?';
  std::set<std::string> Variables;
  for (const auto &[Name, Address] : Calls.variables())
    Variables.insert(
        " " +
        shellQuoted(formatv("-Wl,--defsym={0}={1:x}", Name, Address).str()));
  return {Harnessed.toText(), Driver,
          formatv("llc {0} demo.ll -o demo.o\nclang --target={1}-linux-gnu "
                  "-static -fuse-ld=lld{2} demo.c demo.o -lm -latomic -o demo\n"
                  "{3}\n# Correct code prints, with ? for any digit:\n# {4}\n",
                  Harnessed.Config.str(),
                  Triple::getArchTypeName(Target.getArch()),
                  join(Variables, ""), Emulator, join(Expected, " "))};
}

} // namespace lanefuzz
