#include "execution/harness/Demonstration.h"

#include "execution/harness/Slots.h"
#include "support/Pattern.h"
#include "support/Process.h"

#include "targets/Guest.h"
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

/// \p Bytes as numbers of \p Unit bytes, in hex.
static std::vector<std::string> numbersIn(StringRef Bytes, size_t Unit,
                                          const Triple &Target) {
  std::vector<std::string> Numbers;
  for (; Bytes.size() >= Unit; Bytes = Bytes.drop_front(Unit))
    Numbers.push_back(
        toHex(Target.isLittleEndian()
                  ? std::string(std::reverse_iterator(Bytes.begin() + Unit),
                                std::reverse_iterator(Bytes.begin()))
                  : Bytes.take_front(Unit).str(),
              /*LowerCase=*/true));
  return Numbers;
}

static std::string put(StringRef Block, size_t Offset, size_t Size, size_t Unit,
                       const Value *Owner, StringRef Role,
                       const Triple &Target) {
  std::string Name = "memory that pointers lead to";
  if (Owner) {
    Name = Role;
    raw_string_ostream Stream(Name);
    Owner->printAsOperand(Stream, /*PrintType=*/Role.empty());
  }
  return formatv(
      "  // {0}\n  PUT({1}, uint{2}_t, 0x{3});\n",
      replaceAll(Name, compiled(R"([^ -\[\]-~]|\?)"), "_"), Offset, 8 * Unit,
      join(numbersIn(Block.substr(Offset, Size), Unit, Target), ", 0x"));
}

static std::string fillBlock(const Harness &Calls, const Trial &Call) {
  const StringRef Block = Call.Heap.initial();
  const Triple Target = Calls.subject().Config.triple();
  std::string Text;
  for (const Harness::Slot &Each : Calls.slots())
    if (Each.Parameter && !Each.Parameter->use_empty())
      Text += put(Block, Each.Offset,
                  countLanes(Each.Stored, Call.VScale) *
                      Call.Heap.bitsFor(Each.Stored) / 8,
                  unitOf(Each.Stored), Each.Parameter, "", Target);
  constexpr size_t Word = 8;
  for (const auto &[Owner, Offset, Size] : Call.Objects) {
    const StringRef Own = Block.substr(Offset, alignTo(Size, Word));
    if (const size_t First = Own.find_first_not_of(Memory::Filler);
        First != StringRef::npos)
      Text += put(Block, Offset + alignDown(First, Word),
                  alignTo(Own.find_last_not_of(Memory::Filler) + 1, Word) -
                      alignDown(First, Word),
                  Word, Owner, "behind ", Target);
  }
  return Text;
}

/// The little of a C library that a demonstration needs.
static std::string bareLibrary(const Emulation &Rules) {
  return "// No C library is at hand for this target.\n" +
         Rules.Demo.SystemCall.str() + R"(
#define mmap(at, size, prot, flags, fd, offset) (char *)sys(222, (long)(at), size, 3, 0x32, fd)
#define mprotect(at, size, prot) sys(226, (long)(at), size, 0, 0, 0)
#define putchar(c) sys(64, 1, (long)&(char){c}, 1, 0, 0)
void *memset(void *to, int c, __SIZE_TYPE__ n) { while (n--) ((char *)to)[n] = c; return to; }
void *memcpy(void *to, const void *from, __SIZE_TYPE__ n) { while (n--) ((char *)to)[n] = ((const char *)from)[n]; return to; }
int main(void);
void _start(void) { sys(93, main(), 0, 0, 0, 0); }
)";
}

/// The statements that make the call in the mode of \p Made.
static std::string writeCall(const Emulation &Rules, const Trial &Call,
                             const Circumstances &Made, bool HasLibrary) {
  const GuestCall &Head = Made.Head;
  std::string Before, After;
  if (Call.ClosedPage)
    Before += formatv("  mprotect(block + {0}, {1}, PROT_NONE);\n",
                      Call.ClosedPage * GuestPage, static_cast<int>(GuestPage));
  for (const auto &[Name, Bytes] : zip(std::array{"SVE", "SME"}, Head.Lengths))
    if (Bytes && HasLibrary)
      Before += formatv("  prctl(PR_{0}_SET_VL, {1});\n", Name, Bytes);
  for (const auto &[Mode, Texts] : {std::pair(TilesMode, Rules.Demo.Tiles),
                                    {StreamingMode, Rules.Demo.Streaming}})
    if (Head.Mode & Mode &&
        !(Mode == TilesMode && Head.Mode & DormantTilesMode)) {
      Before += "  " + Texts[0].str() + "\n";
      After.insert(0, "  " + Texts[1].str() + "\n");
    }
  return Before + "  " + Harness::EntryName.str() + "(block);\n" + After;
}

static std::string asAssembly(StringRef Name, StringRef Text) {
  return formatv("asm(\".text; .globl {0}\\n\"\n    \"{1}\");\n", Name,
                 replaceAll(Text.str(), compiled("\n"), "\\\\n\"\n    \""));
}

static std::string writeHelpers(const Emulation &Rules,
                                const Circumstances &Made, bool HasLibrary) {
  std::string Text;
  for (const auto &[Name, Code] : Rules.Demo.Helpers)
    if (is_contained(Made.Helpers, Name))
      Text += asAssembly(Name, (Name + ": " + Code).str());
  if (HasLibrary && any_of(Made.Helpers, [](StringRef Name) {
        return narrowFloatsSource().contains((" " + Name + "(").str()) &&
               Name.starts_with("__");
      }))
    Text += narrowFloatsSource();
  return Text;
}

/// Stands between the caller and \p Function, if that has changed a register
/// that it must keep.
static std::string writeWrapper(const Emulation &Rules, const GuestCall &Head,
                                StringRef Function) {
  if (Head.Ending != GuestRegisterChanged ||
      !matches(Function, compiled(R"(\w+)")))
    return "";
  constexpr unsigned Vectors = 2, Scalable = 4;
  const unsigned Kind = Head.Detail / 32, Number = Head.Detail % 32;
  const auto &[Store, Load] =
      Rules.Demo
          .Accesses[Kind == Vectors && Head.Kept.Predicates ? Scalable : Kind];
  return formatv("// For {0}{1}: its own value, the one that {2} gets, and the "
                 "one that it leaves.\n"
                 "_Alignas(16) char kept[4][256];\n",
                 Rules.RegisterNames[Kind], Number, Function)
             .str() +
         asAssembly("__wrap_" + Function.str(),
                    formatv(Rules.Demo.Wrapper.str().c_str(), Function,
                            formatv(Store.str().c_str(), Number),
                            formatv(Load.str().c_str(), Number))
                        .str());
}

/// Statements that print 1 if \p Question holds after \p Statements, and 0 if
/// not.
static std::string printAnswer(StringRef Statements, StringRef Question) {
  return formatv("{0}  putchar(' ');\n  putchar({1} ? '1' : '0');\n",
                 Statements, Question);
}

static std::string printEquality(StringRef First, StringRef Second,
                                 size_t Size) {
  return printAnswer(formatv("  int equal = 1;\n  for (int i = 0; i < {0}; "
                             "++i)\n    equal &= {1}[i] == {2}[i];\n",
                             Size, First, Second)
                         .str(),
                     "equal");
}

/// The statements that print what is wrong, and what they should print.
static std::pair<std::string, std::string>
writePrinting(const Trial &Call, const Difference &Wrong,
              const Circumstances &Made, const Triple &Target) {
  if (Made.WrongExceptions) {
    const unsigned Number = countr_zero(Made.WrongExceptions);
    return {
        printAnswer("", formatv("fetestexcept(FE_{0})",
                                std::array{"INVALID", "DIVBYZERO", "OVERFLOW",
                                           "UNDERFLOW", "INEXACT"}[Number])
                            .str()),
        Call.Flags.Raised >> Number & 1 ? "1" : "0"};
  }
  if (Wrong.Twin)
    return {printEquality(formatv("(block + {0})", *Wrong.Twin).str(),
                          formatv("(block + {0})", Wrong.Offset).str(),
                          Wrong.Size),
            "1"};
  if (Wrong.Total && Wrong.LaneSize <= 8 && isPowerOf2_64(Wrong.LaneSize))
    return {printAnswer(
                formatv("  uint64_t sum = 0;\n  for (int i = 0; i < {0}; "
                        "++i)\n    sum += ((uint{1}_t *)(block + {2}))[i];\n",
                        Wrong.Size / Wrong.LaneSize, 8 * Wrong.LaneSize,
                        Wrong.Offset)
                    .str(),
                formatv("(sum & {0:x}) == {1:x}",
                        maxUIntN(Wrong.Total->getBitWidth()),
                        Wrong.Total->getZExtValue())
                    .str()),
            "1"};
  const size_t Unit = std::min<size_t>(Wrong.LaneSize & -Wrong.LaneSize, 8);
  std::vector<std::string> Expected = numbersIn(
      Call.Heap.bytes().substr(Wrong.Offset, Wrong.Size), Unit, Target);
  for (const auto &[Number, Mask] :
       zip(Expected,
           numbersIn(Call.Heap.known().substr(Wrong.Offset, Wrong.Size), Unit,
                     Target)))
    for (const auto &[Digit, Known] : zip(Number, Mask))
      Digit = Known == 'f' ? Digit : '?';
  return {formatv(R"(  for (int i = 0; i < {0}; ++i) {{
    putchar(' ');
    for (int bit = {1}; bit >= 0; bit -= 4)
      putchar("0123456789abcdef"[((uint{2}_t *)(block + {3}))[i] >> bit & 15]);
  }
)",
                  Wrong.Size / Unit, 8 * Unit - 4, 8 * Unit, Wrong.Offset),
          join(Expected, " ")};
}

static std::vector<size_t> offsetsOf(const Harness &Calls) {
  const bool HasResult = !Calls.function().getReturnType()->isVoidTy();
  if (Calls.slots().size() != Calls.function().arg_size() + HasResult)
    return {};
  std::vector<size_t> Offsets;
  for (const Harness::Slot &Each : Calls.slots())
    Offsets.push_back(Each.Offset);
  std::rotate(Offsets.begin(), Offsets.begin() + HasResult, Offsets.end());
  return Offsets;
}

Demonstration demonstrate(const Program &Harnessed, const Harness &Calls,
                          const Trial &Call, const Difference &Wrong,
                          const Circumstances &Made, StringRef Emulator) {
  const Triple Target = Harnessed.Config.triple();
  const Emulation &Rules = backendOf(Harnessed.Config).Emulator;
  const bool HasLibrary = Target.isLittleEndian() && !Target.isArch32Bit();
  const StringRef Function = Calls.function().getName();
  const std::string Wrapper = writeWrapper(Rules, Made.Head, Function);
  const auto [Printing, Expected] =
      Wrapper.empty() ? writePrinting(Call, Wrong, Made, Target)
                      : std::pair(printEquality("kept[1]", "kept[2]", 256),
                                  std::string("1"));
  const std::string Filling =
      fillBlock(Calls, Call) +
      (Wrapper.empty() ? "" : "  memset(kept, 0x5a, sizeof kept);\n");
  const std::string Calling = writeCall(Rules, Call, Made, HasLibrary);
  const std::string Driver = formatv(
      R"(#include <stdint.h>
{0}
// In demo.ll. It takes the arguments from the block, and puts the result there.
void {1}(char *block);
#define PUT(at, T, ...) memcpy(block + at, (T[]){{__VA_ARGS__}, sizeof((T[]){{__VA_ARGS__}))

int main(void) {{
  char *block = mmap((void *){2:x}, {3}, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON | MAP_FIXED, -1, 0);
  memset(block, 0xa5, {3});
{4}{5}{6}  putchar('\n');
  return 0;
}
)",
      (!HasLibrary
           ? bareLibrary(Rules)
           : std::string(Made.WrongExceptions ? "#include <fenv.h>\n" : "") +
                 "#include <stdio.h>\n#include <string.h>\n#include "
                 "<sys/mman.h>\n" +
                 (StringRef(Calling).contains("prctl")
                      ? "#include <sys/prctl.h>\n"
                      : "")) +
          writeHelpers(Rules, Made, HasLibrary) + Wrapper,
      Harness::EntryName, Calls.base(), Call.Heap.initial().size(), Filling,
      Calling, Printing);
  std::set<std::string> Linking;
  if (!Wrapper.empty())
    Linking.insert(" -Wl,--wrap=" + Function.str());
  for (const auto &[Name, Address] : Calls.variables())
    Linking.insert(
        " " +
        shellQuoted(formatv("-Wl,--defsym={0}={1:x}", Name, Address).str()));
  const std::string Marking =
      Made.HasFloatAbi || !HasLibrary || Rules.Demo.MarkFloatAbi.empty()
          ? ""
          : "# The object passes no floats to C, so mark it with the ABI of "
            "the C library.\n" +
                Rules.Demo.MarkFloatAbi.str() + "\n";
  return {Harnessed.toText(), Driver,
          formatv("llc {0} demo.ll -o demo.o\n{1}clang --target={2}-linux-gnu "
                  "-static -fuse-ld=lld{3} demo.c demo.o {4} -o demo\n{5}\n# "
                  "Correct code prints, with ? for any digit:\n# {6}\n",
                  Harnessed.Config.str(), Marking,
                  Triple::getArchTypeName(Target.getArch()), join(Linking, ""),
                  HasLibrary ? "-lm -latomic"
                  : Made.HasFloatAbi || Rules.Demo.MarkFloatAbi.empty()
                      ? "-ffreestanding -nostdlib"
                      : "-ffreestanding -nostdlib -mabi=ilp32",
                  Emulator, Expected),
          offsetsOf(Calls)};
}

} // namespace lanefuzz
