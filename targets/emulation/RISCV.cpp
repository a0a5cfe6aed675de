// How code for RISC-V is run, and what it owes its caller.

#include "targets/Machine.h"
#include "targets/emulation/Emulations.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace lanefuzz {

static bool accessesVector(uint32_t Word) {
  const uint32_t Width = Word >> 12 & 7;
  return (Word & 0x5f) == 0x07 && (Width == 0 || Width > 4);
}

/// A vector instruction under the same vtype, with registers that neither
/// overlap nor are misaligned. RVV reserves the encodings that break those
/// rules.
static std::vector<std::pair<std::vector<uint32_t>, uint32_t>>
harmlessUsesOf(const GuestCall &Trapped) {
  const uint32_t Word = Trapped.Detail, Opcode = Word & 0x7f,
                 Form = Word >> 12 & 7;
  const bool Ciphers = Opcode == 0x77,
             Computes = Ciphers || (Opcode == 0x57 && Form != 7),
             Accesses =
                 (Opcode == 0x07 || Opcode == 0x27) && (Form == 0 || Form > 4);
  if (!Computes && !Accesses)
    return {};
  // vsetivli zero, 0, with e32 and m1 where vill was set.
  const uint32_t SetsType =
      0xc0007057 | (Trapped.VectorType > 0xff ? 0x10 : Trapped.VectorType)
                       << 20;
  auto With = [](uint32_t Old, unsigned Place, uint32_t Register) {
    return (Old & ~(31U << Place)) | Register << Place;
  };
  // A field that names no vector register may be a part of the opcode.
  const bool IsUnary = (Form == 1 || Form == 2) &&
                       is_contained({0x10U, 0x12U, 0x13U, 0x14U}, Word >> 26);
  uint32_t Apart = With(Word, 7, 8);
  if (Computes ? Word >> 26 != 0x10 && (Word >> 20 & 31) + (Word >> 25 & 1) != 1
               : Word >> 26 & 1)
    Apart = With(Apart, 20, 16);
  if (Computes && Form <= 2 && !IsUnary && !Ciphers)
    Apart = With(Apart, 15, 24);
  std::vector<std::pair<std::vector<uint32_t>, uint32_t>> Uses = {
      {{SetsType, Apart}, ScalableMode}};
  // Only for floats does the width decide which extension an instruction is of.
  // These are e8, e32 and e64 with m1.
  if (Accesses || (Form != 1 && Form != 5))
    for (const uint32_t Type : {0x00, 0x10, 0x18})
      Uses.push_back({{0xc0007057 | Type << 20, Apart}, ScalableMode});
  return Uses;
}

static uint32_t jumpBy(uint32_t Bytes) {
  return 0x6f | (Bytes & 0xff000) | (Bytes >> 11 & 1) << 20 |
         (Bytes >> 1 & 0x3ff) << 21 | (Bytes >> 20 & 1) << 31;
}

/// Tests the address of \p Access, and then does it. There is no red zone, so a
/// register can be saved below the stack.
static std::vector<uint32_t> guarded(uint32_t Access, const Machine &M) {
  const uint32_t Base = Access >> 15 & 31, Spare = Base == 5 ? 6 : 5,
                 Word = M.pointerBits() == 64 ? 3 : 2,
                 LowBits = (1 << ((Access >> 12 & 7) - 4)) - 1;
  const bool IsMasked = !(Access >> 25 & 1),
             IsWhole = (Access & 0x0df00000) == 0x00800000;
  return {0xfe010c23 | Spare << 20 | Word << 12,            // save at -8(sp)
          0x7013 | Spare << 7 | Base << 15 | LowBits << 20, // andi
          0x863 | Spare << 15,                  // beqz, past the trap
          IsWhole    ? 0x13                     // nop
          : IsMasked ? 0x42082057 | Spare << 7  // vcpop.m v0
                     : 0xc2002073 | Spare << 7, // csrr vl
          0x463 | Spare << 15,                  // beqz, past the trap
          Emulation::MisalignedAccess,
          0xff810003 | Spare << 7 | Word << 12, // restore
          Access};
}

/// RVV, "Vector Memory Alignment Constraints". Of strided accesses only the
/// first element is tested, and of indexed ones none.
static void watchAlignment(std::string &Code, size_t Start, size_t Size,
                           const Machine &M) {
  constexpr size_t Reach = 1 << 19;
  for (size_t At = Start; At + 4 <= Start + Size && Code.size() - At < Reach &&
                          !M.has("unaligned-vector-mem");
       At += (Code[At] & 3) == 3 ? 4 : 2) {
    const uint32_t Word = support::endian::read32le(&Code[At]),
                   Addressing = Word >> 26 & 3;
    if (!accessesVector(Word) || (Word >> 12 & 7) == 0 ||
        (Word >> 15 & 31) == 2 ||
        !(Addressing == 0 || (Addressing == 2 && Word >> 25 & 1)))
      continue;
    std::vector<uint32_t> Detour = guarded(Word, M);
    const size_t Place = alignTo(Code.size(), 4);
    Detour.push_back(jumpBy(At + 4 - (Place + 4 * Detour.size())));
    Code.resize(Place + 4 * Detour.size());
    support::endian::write32le(&Code[At], jumpBy(Place - At));
    for (const auto &[Index, Each] : enumerate(Detour))
      support::endian::write32le(&Code[Place + 4 * Index], Each);
  }
}

// clang-format off
Emulation emulationOfRISCV() {
  return {
    // qemu 7 has no model with every extension.
    .CpuModels = {"max", "rv{word},v=true,vext_spec=v1.0,Zfh=true"},
    // Lanes that RVV leaves undefined are set to ones, so that code which relies on them fails.
    .CpuOptions = "vlen={bits},rvv_ta_all_1s=true,rvv_ma_all_1s=true",
    .MaxVectorBits = 1024,
    .Probes = {
      {"+v", {0xc22025f3, 0x00b52023}}, // csrr a1, vlenb; sw a1, 0(a0)
      {"+m", {0x02b585b3}},             // mul a1, a1, a1
      {"+f", {0x00007053}},             // fadd.s ft0, ft0, ft0
      {"+d", {0x02007053}}},            // fadd.d ft0, ft0, ft0
    .Return = 0x00008067,
    // At every other length, vl is as small as the specification allows.
    .OptionsFor = [](const Machine &M, unsigned Bits) -> std::vector<StringRef> {
      const bool Halves = Log2_32(Bits) % 2 == 0;
      if (M.has("zve32x") && !M.has("zve64x"))
        return {Halves ? ",elen=32,rvv_vl_half_avl=true" : ",elen=32", ""};
      return {Halves ? ",rvv_vl_half_avl=true" : "", ""};
    },
    // The psABI, "Register Convention": sp, gp, tp, s0 to s11 and fs0 to fs11, and for its
    // vector variant v1 to v7 and v24 to v31.
    .Keeps = [](const Function &F, const Machine &M, bool HasFloatAbi) -> KeptRegisters {
      constexpr uint32_t Saved = 0x0ffc0300;
      const bool Pops = F.getCallingConv() == CallingConv::Tail;
      return {Saved | (Pops ? 0x18 : 0x1c), HasFloatAbi ? Saved : 0,
              F.getCallingConv() == CallingConv::RISCV_VectorCall && M.hasScalableVectors() ? 0xff0000fe : 0};
    },
    .RegisterNames = {"x", "f", "v", ""},
    .RoundingModes = {1, 0, 3, 2}, .ExceptionFlags = {16, 8, 4, 2, 1},
    .HarmlessUsesOf = harmlessUsesOf,
    // Those of cryptography need vl to be a multiple of their group of elements.
    .TrapsOnValues = [](uint32_t Word) { return (Word & 0x7f) == 0x77; },
    .EveryFeature = "+m,+a,+c,+d,+v,+zba,+zbb,+zbs,+zbkb,+zicond,+zfa,+zfh,+zvfh,+zvfbfwma,+zvbb,+zvbc",
    .WatchAlignment = watchAlignment,
.InstructionNamedBy = riscvInstructionNamedBy,
    .ConflictingFeatures = "z[fdh]inx.*|zcm[pt]|zclsd|e|xtheadvector|xwchc|"
                           "(experimental-)?(p|y|xqc.*|zibi)",
    .RunsAnywhere = [](const Machine &M) {
      return M.has("d") && !M.has("zvfbfmin") && !M.has("zvbb") && !M.has("zfa");
    },
    .HasFloatAbi = [](const Machine &M, StringRef Abi) {
      return M.has("d") && (Abi.empty() || Abi.ends_with("d"));
    },
    .Demo = {
      .SystemCall = R"(static long sys(long n, long a, long b, long c, long d, long e) {
  register long a7 asm("a7") = n, a0 asm("a0") = a, a1 asm("a1") = b, a2 asm("a2") = c;
  register long a3 asm("a3") = d, a4 asm("a4") = e, a5 asm("a5") = 0;
  asm volatile("ecall" : "+r"(a0) : "r"(a7), "r"(a1), "r"(a2), "r"(a3), "r"(a4), "r"(a5) : "memory");
  return a0;
})",
      .MarkFloatAbi = "printf '\\5' | dd of=demo.o bs=1 seek=48 conv=notrunc status=none",
      .Wrapper = R"(.option arch, +v
__wrap_{0}: lla t1, kept; sd ra, 768(t1)
  {1}; addi t1, t1, 256; {2}
  jal __real_{0}
  lla t1, kept + 512
  {1}; addi t1, t1, -512; {2}
  ld ra, 768(t1); ret)",
      .Accesses = {{{"sd x{0}, (t1)", "ld x{0}, (t1)"}, {"fsd f{0}, (t1)", "fld f{0}, (t1)"},
                    {"vs1r.v v{0}, (t1)", "vl1r.v v{0}, (t1)"}}}}};
}
// clang-format on

} // namespace lanefuzz
