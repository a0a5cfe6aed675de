// How code for AArch64 is run, and what it owes its caller.

#include "support/VectorTypes.h"
#include "targets/Machine.h"
#include "targets/emulation/Emulations.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace lanefuzz {

/// Whether \p F is sure to pass a scalable vector in a register.
static bool passesScalable(const Function &F) {
  auto IsInRegister = [](Type *Ty) {
    return isa<ScalableVectorType>(Ty) && findFamily("sve")->FitsRegister(Ty);
  };
  const auto First = find_if(F.getFunctionType()->params(),
                             [](Type *Ty) { return !Ty->isIntOrPtrTy(); });
  return IsInRegister(F.getReturnType()) ||
         (First != F.getFunctionType()->param_end() && IsInRegister(*First));
}

/// AAPCS64, "The Base Procedure Call Standard", and the language reference for
/// LLVM's own conventions. Register 31 is the stack pointer.
static KeptRegisters keptRegisters(const Function &F, const Machine &M, bool) {
  constexpr uint32_t Stack = 1U << 31, Frame = 1U << 29, X9To15 = 0xfe00,
                     V8To23 = 0xffff00;

  KeptRegisters Kept = {Stack | Frame | 0x1ff80000, 0xff00};
  switch (F.getCallingConv()) {
  case CallingConv::PreserveNone:
    return {Stack | Frame};
  case CallingConv::PreserveAll:
    Kept.Vectors = 0xffffff00;
    [[fallthrough]];
  case CallingConv::PreserveMost:
    Kept.Integers |= X9To15;
    break;
  case CallingConv::AArch64_VectorCall:
    Kept.Vectors = V8To23;
    break;
  case CallingConv::SwiftTail:
    Kept.Integers &= ~(1U << 20 | 1U << 22);
    [[fallthrough]];
  // With these, the callee may pop its arguments.
  case CallingConv::Tail:
  case CallingConv::Fast:
    Kept.Integers &= ~Stack;
    break;
  case CallingConv::C:
    if (passesScalable(F))
      Kept = {Kept.Integers, 0, V8To23, 0xfff0};
    break;
  case CallingConv::AArch64_SVE_VectorCall:
    if (M.has("sve"))
      Kept = {Kept.Integers, 0, V8To23, 0xfff0};
    break;
  default:
    break;
  }
  return Kept;
}

/// The Arm ARM, "Illegal Advanced SIMD instructions": all but a few moves of
/// lane 0 and a few scalar estimates need FEAT_SME_FA64.
static std::optional<size_t> findIllegalWhenStreaming(StringRef Code,
                                                      const Machine &M) {
  using Encoding = std::pair<uint32_t, uint32_t>;
  static constexpr Encoding ChangesMode = {0xfffffaff, 0xd503427f},
                            Spared[] = {{0xbfffec00, 0x0e012c00},
                                        {0xbfffec00, 0x0e022c00},
                                        {0xbfffec00, 0x0e042c00},
                                        {0xfffffc00, 0x4e083c00},
                                        {0xff20dc00, 0x5e20dc00},
                                        {0xff60dc00, 0x5e401c00},
                                        {0xdfbfdc00, 0x5ea1d800},
                                        {0xdfffdc00, 0x5ef9d800}},
                            Illegal[] = {{0x9e000000, 0x0e000000},
                                         {0xde000000, 0x5e000000},
                                         {0xbe000000, 0x0c000000},
                                         {0xff000000, 0xce000000},
                                         {0xfffffc00, 0x1e7e0000}};
  std::optional<size_t> Found;
  for (size_t Offset = 0; Offset + 4 <= Code.size() && !M.has("sme-fa64");
       Offset += 4) {
    auto Is = [Word = support::endian::read32le(Code.data() + Offset)](
                  Encoding Each) { return (Word & Each.first) == Each.second; };
    if (Is(ChangesMode))
      return std::nullopt;
    if (!Found && any_of(Illegal, Is) && none_of(Spared, Is))
      Found = Offset;
  }
  return Found;
}

// clang-format off
Emulation emulationOfAArch64() {
  return {
    .CpuModels = {"max"},
    .CpuOptions = "sve-default-vector-length={bytes},sme-default-vector-length={bytes}",
    .MaxVectorBits = 2048,
    .Probes = {
      {"+sve", {0x04bf5021, 0xb9000001}}, // rdvl x1, #1; str w1, [x0]
      {"+sme", {0x04bf5821, 0xb9000001}}, // rdsvl x1, #1; str w1, [x0]
      {"+sve2", {0x4408a000}},            // sqabs z0.b, p0/m, z0.b
      {"+fullfp16", {0x4e401400}},        // fadd v0.8h, v0.8h, v0.8h
      {"+dotprod", {0x6e809400}},         // udot v0.4s, v0.16b, v0.16b
      {"+bf16", {0x1e634000}},            // bfcvt h0, s0
      {"+i8mm", {0x4e809c00}}},           // usdot v0.4s, v0.16b, v0.16b
    .Return = 0xd65f03c0,
    .OptionsFor = [](const Machine &M, unsigned) -> std::vector<StringRef> {
      if (M.has("sme-fa64"))
        return {""};
      if (M.has("sme") && !M.has("sve"))
        return {",sve=off,sme_fa64=off", ",sme_fa64=off", ""};
      return {",sme_fa64=off", ""};
    },
    .Keeps = keptRegisters, .RegisterNames = {"x", "d", "v", "p"},
    .RoundingModes = {3 << 22, 0, 1 << 22, 2 << 22}, .ExceptionFlags = {1, 2, 4, 8, 16},
    .HarmlessUsesOf = [](const GuestCall &Trapped) {
      const std::vector Alone = {Trapped.Detail};
      return std::vector<std::pair<std::vector<uint32_t>, uint32_t>>{
        {Alone, 0}, {Alone, HasStreamingMode | StreamingMode | TilesMode}};
    },
    .EveryFeature = "+all", .FindIllegalWhenStreaming = findIllegalWhenStreaming,
    .InstructionNamedBy = aarch64InstructionNamedBy,
    // The C library and the stand-ins do not keep those registers.
    .ConflictingFeatures = "call-saved-x.*",
    .RunsAnywhere = [](const Machine &M) {
      return !M.has("cssc") && !M.has("sve2p1") && !M.has("sme2");
    },
    .HasFloatAbi = [](const Machine &M, StringRef Abi) {
      return M.has("fp-armv8") && Abi != "aapcs-soft";
    },
    .Demo = {
      .SystemCall = R"(static long sys(long n, long a, long b, long c, long d, long e) {
  register long x8 asm("x8") = n, x0 asm("x0") = a, x1 asm("x1") = b, x2 asm("x2") = c;
  register long x3 asm("x3") = d, x4 asm("x4") = e, x5 asm("x5") = 0;
  asm volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5) : "memory");
  return x0;
})",
      .Streaming = {R"(asm volatile(".arch_extension sme; smstart sm");)", R"(asm volatile(".arch_extension sme; smstop sm");)"},
      .Tiles = {R"(asm volatile(".arch_extension sme; smstart za");)", R"(asm volatile(".arch_extension sme; smstop za");)"},
      .Wrapper = R"(.arch_extension sve
__wrap_{0}: adrp x16, kept; add x16, x16, :lo12:kept; str x30, [x16, 768]
  {1}; add x16, x16, 256; {2}
  bl __real_{0}
  adrp x16, kept + 512; add x16, x16, :lo12:kept + 512
  {1}; sub x16, x16, 512; {2}
  ldr x30, [x16, 768]; ret)",
      .Accesses = {{{"str x{0}, [x16]", "ldr x{0}, [x16]"}, {"str d{0}, [x16]", "ldr d{0}, [x16]"},
                    {"str q{0}, [x16]", "ldr q{0}, [x16]"}, {"str p{0}, [x16]", "ldr p{0}, [x16]"},
                    {"str z{0}, [x16]", "ldr z{0}, [x16]"}}},
      .Helpers = {
        {"__arm_sme_state", ".arch_extension sme; mrs x0, svcr; orr x0, x0, 0xc000000000000000; mrs x1, tpidr2_el0; ret"},
        {"__arm_get_current_vg", ".arch_extension sme; mrs x0, svcr; ands x0, x0, 1; b.eq 1f; cntd x0; 1: ret"}}}};
}
// clang-format on

} // namespace lanefuzz
