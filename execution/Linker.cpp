#include "execution/Linker.h"

#include "support/Status.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace llvm::object;

namespace lanefuzz {

namespace {

/// Puts Width bits of a value, from bit From on, at bit To of an instruction.
struct Field {
  uint8_t From, Width, To;
};

enum class Origin : uint8_t { Zero, Place, Page, PairedHigh };

struct RelocationKind {
  unsigned Type;
  /// What is subtracted from the address of the target.
  Origin RelativeTo;
  /// What is added, because a low part will count as signed.
  unsigned Rounding;
  std::array<Field, 8> Fields;
};

} // namespace

using enum Origin;

// The two architectures number their relocations apart.
// clang-format off
constexpr RelocationKind Kinds[] = {
    {R_AARCH64_ABS64, Zero, 0, {{{0, 64, 0}}}},
    {R_AARCH64_PREL32, Place, 0, {{{0, 32, 0}}}},
    {R_AARCH64_CALL26, Place, 0, {{{2, 26, 0}}}},
    {R_AARCH64_JUMP26, Place, 0, {{{2, 26, 0}}}},
    {R_AARCH64_ADR_PREL_PG_HI21, Page, 0, {{{12, 2, 29}, {14, 19, 5}}}},
    {R_AARCH64_ADD_ABS_LO12_NC, Zero, 0, {{{0, 12, 10}}}},
    {R_AARCH64_LDST8_ABS_LO12_NC, Zero, 0, {{{0, 12, 10}}}},
    {R_AARCH64_LDST16_ABS_LO12_NC, Zero, 0, {{{1, 11, 10}}}},
    {R_AARCH64_LDST32_ABS_LO12_NC, Zero, 0, {{{2, 10, 10}}}},
    {R_AARCH64_LDST64_ABS_LO12_NC, Zero, 0, {{{3, 9, 10}}}},
    {R_AARCH64_LDST128_ABS_LO12_NC, Zero, 0, {{{4, 8, 10}}}},
    {R_RISCV_32, Zero, 0, {{{0, 32, 0}}}},
    {R_RISCV_64, Zero, 0, {{{0, 64, 0}}}},
    {R_RISCV_HI20, Zero, 0x800, {{{12, 20, 12}}}},
    {R_RISCV_LO12_I, Zero, 0, {{{0, 12, 20}}}},
    {R_RISCV_PCREL_HI20, Place, 0x800, {{{12, 20, 12}}}},
    {R_RISCV_PCREL_LO12_I, PairedHigh, 0, {{{0, 12, 20}}}},
    // A call is two instructions, and so two rows.
    {R_RISCV_CALL_PLT, Place, 0x800, {{{12, 20, 12}}}},
    {R_RISCV_CALL_PLT, Place, 0, {{{0, 12, 52}}}},
    {R_RISCV_BRANCH, Place, 0, {{{12, 1, 31}, {5, 6, 25}, {1, 4, 8}, {11, 1, 7}}}},
    {R_RISCV_JAL, Place, 0, {{{20, 1, 31}, {1, 10, 21}, {11, 1, 20}, {12, 8, 12}}}},
    {R_RISCV_RVC_BRANCH, Place, 0, {{{8, 1, 12}, {3, 2, 10}, {6, 2, 5}, {1, 2, 3}, {5, 1, 2}}}},
    {R_RISCV_RVC_JUMP, Place, 0, {{{11, 1, 12}, {4, 1, 11}, {8, 2, 9}, {10, 1, 8}, {6, 1, 7}, {7, 1, 6}, {1, 3, 3}, {5, 1, 2}}}},
    {R_RISCV_RELAX, Zero, 0, {}},
    {R_RISCV_ALIGN, Zero, 0, {}},
};
// clang-format on

namespace {

class Linker {
public:
  Linker(const ELFObjectFileBase &Object, const GuestSymbols &Guest)
      : Object(Object), Guest(Guest) {}

  absl::StatusOr<Image> link(StringRef EntryName);

private:
  absl::StatusOr<uint64_t> addressOf(const SymbolRef &Symbol);
  absl::Status apply(const ELFRelocationRef &Relocation,
                     uint64_t SectionAddress);

  const ELFObjectFileBase &Object;
  const GuestSymbols &Guest;
  Image Result;
  /// Addresses, by the index of the section.
  DenseMap<uint64_t, uint64_t> Sections;
  /// The value of each relocation so far, by the address that it patched.
  DenseMap<uint64_t, uint64_t> Values;
};

} // namespace

absl::StatusOr<uint64_t> Linker::addressOf(const SymbolRef &Symbol) {
  if (const section_iterator Home = cantFail(Symbol.getSection());
      Home != Object.section_end())
    return Sections.lookup(Home->getIndex()) + cantFail(Symbol.getValue());
  const StringRef Name = cantFail(Symbol.getName());
  const bool HasDefaultAbi = Object.getEMachine() != EM_RISCV ||
                             (Object.getPlatformFlags() & EF_RISCV_FLOAT_ABI) ==
                                 EF_RISCV_FLOAT_ABI_DOUBLE;
  const uint64_t Address =
      Guest.IntegerHelpers.lookup(Name) |
      (HasDefaultAbi ? Guest.FloatHelpers.lookup(Name) : 0);
  if (!Address)
    return failure("library function: " + Name);
  Result.UsesHelpers = true;
  return Address;
}

absl::Status Linker::apply(const ELFRelocationRef &Relocation,
                           uint64_t SectionAddress) {
  const uint64_t Here = SectionAddress + Relocation.getOffset();
  uint64_t Target = cantFail(Relocation.getAddend());
  if (Relocation.getSymbol() != Object.symbol_end()) {
    LET_OR_RETURN(Address, addressOf(*Relocation.getSymbol()));
    Target += Address;
  }
  bool IsKnown = false;
  for (const auto &[Type, RelativeTo, Rounding, Fields] : Kinds) {
    if (Type != Relocation.getType())
      continue;
    IsKnown = true;
    uint64_t Value = Target;
    if (RelativeTo == PairedHigh)
      Value = Values.lookup(Target);
    else if (RelativeTo != Zero)
      Value -= RelativeTo == Page ? alignDown(Here, 4096) : Here;
    Values.try_emplace(Here, Value);

    char *Bytes = &Result.Code[Here - Guest.CodeAddress];
    uint64_t Word = support::endian::read64le(Bytes);
    for (const auto [From, Width, To] : Fields) {
      const auto Mask = maskTrailingOnes<uint64_t>(Width);
      Word = (Word & ~(Mask << To)) | ((Value + Rounding) >> From & Mask) << To;
    }
    support::endian::write64le(Bytes, Word);
  }
  return IsKnown ? absl::OkStatus()
                 : failure("relocation: " + Twine(Relocation.getType()));
}

absl::StatusOr<Image> Linker::link(StringRef EntryName) {
  for (const ELFSectionRef Section : Object.sections()) {
    if (!(Section.getFlags() & SHF_ALLOC) ||
        cantFail(Section.getName()) == ".eh_frame")
      continue;
    const size_t Offset = alignTo(Result.Code.size(), Section.getAlignment());
    Sections[Section.getIndex()] = Guest.CodeAddress + Offset;
    Result.Code.resize(Offset);
    if (!Section.isBSS())
      Result.Code += cantFail(Section.getContents());
    Result.Code.resize(Offset + Section.getSize());
  }
  // A relocation patches eight bytes at a time.
  Result.Code.append(sizeof(uint64_t), '\0');
  constexpr size_t GuestBuffer = 1 << 22;
  if (Result.Code.size() > GuestBuffer)
    return failure("too much code");

  for (const SectionRef &Section : Object.sections())
    if (const section_iterator Patched =
            cantFail(Section.getRelocatedSection());
        Patched != Object.section_end() &&
        Sections.contains(Patched->getIndex()))
      for (const ELFRelocationRef Relocation : Section.relocations())
        RETURN_IF_ERROR(apply(Relocation, Sections[Patched->getIndex()]));
  for (const SymbolRef &Symbol : Object.symbols())
    if (cantFail(Symbol.getName()) == EntryName)
      Result.Entry = addressOf(Symbol).value_or(0);
  if (!Result.Entry)
    return failure("object file without the harness");
  return std::move(Result);
}

absl::StatusOr<Image> link(StringRef Object, StringRef EntryName,
                           const GuestSymbols &Guest) {
  auto File = ObjectFile::createELFObjectFile(MemoryBufferRef(Object, ""));
  if (!File)
    return failure("object file: " + toString(File.takeError()));
  return Linker(cast<ELFObjectFileBase>(**File), Guest).link(EntryName);
}

} // namespace lanefuzz
