#include "support/Pattern.h"
#include "support/VectorTypes.h"
#include "targets/Backend.h"
#include "targets/Machine.h"
#include "targets/emulation/Emulations.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Function.h"
#include "llvm/TargetParser/AArch64TargetParser.h"

using namespace llvm;

namespace lanefuzz {

static bool fitsRegister(Type *Vector) {
  const unsigned Size = lanesOf(Vector) * bitsOf(Vector);
  if (!Vector->isScalableTy())
    return bitsOf(Vector) > 1 && (Size == 64 || Size == 128);
  return Size == 128 || (bitsOf(Vector) == 1 && Size >= 2 && Size <= 16);
}

static bool isStreaming(const Flags &Config, const Function *F) {
  return Config.isOn("force-streaming") ||
         (F && (F->hasFnAttribute("aarch64_pstate_sm_enabled") ||
                F->hasFnAttribute("aarch64_pstate_sm_body")));
}

/// Of a value such as armv8.2-a+sve.
static std::vector<std::string> featuresOf(StringRef Value) {
  const auto [Base, Modifiers] = Value.split('+');
  std::vector<std::string> Features;
  if (const AArch64::ArchInfo *Arch = AArch64::parseArch(Base))
    Features.push_back("+" + Arch->getSubArch().str());
  for (const StringRef Modifier : split(Modifiers, '+'))
    if (const StringRef Feature =
            Modifier.empty() ? "" : AArch64::getArchExtFeature(Modifier);
        !Feature.empty())
      Features.push_back(Feature.str());
  return Features;
}

static std::optional<std::vector<std::string>>
clangOptionsFor(const Flags &Config) {
  std::string Base = Config.has("mcpu") ? "-mcpu=" + Config.get("mcpu").str()
                                        : "-march=armv8-a",
              Modifiers;
  for (const std::string &Feature : Config.features()) {
    // Clang knows a few by another name.
    const std::string Name = StringSwitch<std::string>(Feature.substr(1))
                                 .Case("fullfp16", "fp16")
                                 .Case("fp-armv8", "fp")
                                 .Case("neon", "simd")
                                 .Default(Feature.substr(1));
    if (Feature.starts_with("+v") && Feature.ends_with("a") &&
        !Config.has("mcpu"))
      Base = "-march=arm" + Feature.substr(1, Feature.size() - 2) + "-a";
    else if (AArch64::parseArchExtension(Name))
      Modifiers += (Feature.front() == '-' ? "+no" : "+") + Name;
    else
      return std::nullopt;
  }
  return std::vector{Base + Modifiers};
}

static std::string scalableTypeName(StringRef Element, unsigned Bits,
                                    unsigned Lanes, bool HasHeader) {
  if (Bits == 1 ? Lanes != 16 && !HasHeader : Bits * Lanes != 128)
    return "";
  if (HasHeader)
    return "sv" + Element.str() + "_t";
  return "__SV" + Element.take_front().upper() + Element.drop_front().str() +
         "_t";
}

static std::string splat(StringRef Type, unsigned Lanes, StringRef Lane) {
  return formatv("svdup_n_{0}{1}({2})",
                 Type.starts_with("svbf") ? "bf" : Type.substr(2, 1),
                 128 / Lanes, Lane);
}

// clang-format off
static TargetFamily neon() {
  return {
    .Name = "neon", .Number = 0, .Triple = "aarch64-linux-gnu", .TrackerTag = "[AArch64]",
    .IsScalable = false,
    .Profiles = {
      {30, ""},
      {10, "-mattr=+fullfp16"},
      {8, "-mattr=+dotprod"},
      {30, "-mattr=+v8.6a,+fullfp16,+fp16fml,+bf16,+dotprod,+i8mm,+aes,+sha3"},
      {4, "-mattr=+v9.4a,+fullfp16,+cssc,+faminmax,+lut,+fp8,-sve"},
      {8, "-mtriple=aarch64_be-linux-gnu"},
      {3, "-mattr=+strict-align"},
      {3, "-force-streaming-compatible"},
      // The tuning of several chips at once.
      {4, "-mattr=+lse,+slow-misaligned-128store,+slow-paired-128,+alu-lsl-fast,+balance-fp-ops,"
          "+use-reciprocal-square-root,+fuse-arith-logic,+fuse-csel,+ascend-store-address"},
      {1.5, "-mtriple=arm64-apple-macosx14.0.0 -mcpu=apple-m1"},
      {1, "-mtriple=arm64e-apple-macosx15.0.0 -mcpu=apple-m4"},
      {1.5, "-mtriple=aarch64-pc-windows-msvc"},
      {0.7, "-mtriple=arm64ec-pc-windows-msvc"},
      {1, "-mtriple=aarch64-linux-android28 -mattr=+v9.5a,+pauth-lr,+mte,+reserve-x18,-sve"},
      // C's vectors are compiled for kernels and for firmware too.
      {1, "-mattr=-fp-armv8"},
      {1.5, "-mattr=+outline-atomics,+fix-cortex-a53-835769,+reserve-x18 -relocation-model=pic"},
      {0.5, "-code-model=large"},
      {0.5, "-mattr=+harden-sls-retbr,+harden-sls-blr -code-model=tiny"},
      {1.5, "-mattr=+v9.4a,+fullfp16,+fp16fml,+aes,+sha3,+sm4,+cssc,+faminmax,+lut,+fp8,+mte,+rand,"
            "+ls64,+mops,+lse128,+rcpc3,+cmpbr,+fprcvt,-sve", 1}},
    .HasVectors = [](const Machine &) { return true; },
    .CpuFeature = "neon",
    .FitsRegister = fitsRegister,
    .Intrinsics = {.Prefix = "llvm.aarch64.neon.", .Header = "arm_neon.h",
                   .Others = R"(llvm\.aarch64\.(crypto|sisd|crc32|cls|frint|fjcvtzs|[su]div|rndr|)"
                             R"(irg|gmi|subp|ldg|stg|settag|(ld|st)64b|mops).*)",
                   .VectorBits = {64, 128},
                   .Immediates = {0, 0, 0, 1, 1, 1, 1, 2, 3, 8, 90},
                   .HidesVectors = true, .HidesImmediates = true,
                   .RunnableOthers = R"(llvm\.aarch64\.(crypto|sisd|crc32|cls|frint|fjcvtzs|[su]div).*)",
                   .PlainForms = {
                     {"smax", "smax"}, {"umax", "umax"}, {"smin", "smin"}, {"umin", "umin"},
                     {"sqadd", "sadd.sat"}, {"uqadd", "uadd.sat"},
                     {"sqsub", "ssub.sat"}, {"uqsub", "usub.sat"},
                     {"sabd", "sabd"}, {"uabd", "uabd"}, {"shadd", "savg"}, {"uhadd", "uavg"},
                     {"srhadd", "savg.up"}, {"urhadd", "uavg.up"}, 
                     {"fmax", "maximum"}, {"fmin", "minimum"},
                     {"fcvtzs", "fptosi.sat"}, {"fcvtzu", "fptoui.sat"},
                     {"vcvtfxs2fp", "sitofp.fix"}, {"vcvtfxu2fp", "uitofp.fix"}},
                   .SumsInLane = "[su]addv|sm(in|ax)v",
                   .SumsInTwoLanes = "saddlv", .TakesLane = R"((ld|st)\dlane|sqr?dmulh\.laneq?)"}};
}

static TargetFamily sve() {
  TargetFamily Family = neon();
  Family.Name = "sve";
  Family.Number = 1;
  Family.TrackerTag = "[AArch64][SVE]";
  Family.IsScalable = true;
  Family.Profiles = {
    {20, "-mattr=+sve"},
    {25, "-mattr=+sve2,+bf16"},
    {12, "-mattr=+sve2p1,+bf16,+i8mm,+f32mm,+f64mm,+sve2-bitperm,+sve2-sha3,+sve2-aes"},
    {5, "-mattr=+sve2p2,+bf16,+sve-b16b16,+faminmax,+lut,+fp8"},
    {9, "-mattr=+sve -aarch64-sve-vector-bits-min=256"},
    {9, "-mattr=+sve2,+bf16 -aarch64-sve-vector-bits-min=512 -aarch64-sve-vector-bits-max=512"},
    {8, "-mattr=+sme2,+bf16 -force-streaming"},
    {5, "-mattr=+sve2,+sme -force-streaming-compatible"},
    {4, "-mattr=+sve2,+sme2"},
    {1, "-mattr=+sve2p1,+sve2p2,+bf16,+i8mm,+f32mm,+f64mm,+sve2-bitperm,+sve2-sha3,+sve2-aes,"
        "+sve2-sm4,+b16b16,+sve-b16b16,+faminmax,+lut", 2},
    {1, "-mattr=+sme2p1,+sme2p2,+sve2p1,+bf16,+sme-f64f64,+sme-i16i64,+sme-f16f16,+b16b16,"
        "+sme-b16b16,+sve-b16b16,+faminmax,+lut,+sme-lutv2 -force-streaming", 2}};
  Family.Intrinsics = {.Prefix = "llvm.aarch64.sve.", .Header = "arm_sve.h",
                       .Others = R"(llvm\.aarch64\.sme\..*)",
                       .VectorBits = {128},
                       .Immediates = Family.Intrinsics.Immediates,
    .RunnableOthers = R"(llvm\.aarch64\.sme\.cnts.)",
    .PlainForms = {
      {"add", "add"}, {"sub", "sub"}, {"mul", "mul"}, {"and", "and"}, {"orr", "or"}, {"eor", "xor"},
      {"smax", "smax"}, {"umax", "umax"}, {"smin", "smin"}, {"umin", "umin"},
      {"sabd", "sabd"}, {"uabd", "uabd"}, {"smulh", "smulh"}, {"umulh", "umulh"},
      {"sqadd", "sadd.sat"}, {"uqadd", "uadd.sat"}, {"sqsub", "ssub.sat"}, {"uqsub", "usub.sat"},
      {"shadd", "savg"}, {"uhadd", "uavg"}, {"srhadd", "savg.up"}, {"urhadd", "uavg.up"},
      {"fadd", "fadd"}, {"fsub", "fsub"}, {"fmul", "fmul"}, {"fdiv", "fdiv"},
      {"fmax", "maximum"}, {"fmin", "minimum"}},
    .Unrunnable = R"(wrffr|.*\.(scalar|vector)\.offset)",
    .StopsAtPage = "ld(ff|nf)1.*", .Merges = "sel",
    .LeavesInactiveOpen = R"(.*\.u)",
    .TakesPartialRegisters = R"((ld(ff|nf|nt)?|st(nt)?)1(\.(gather|scatter).*)?|prf.*)"};
  return Family;
}

static ScalableVectors scalableVectors() {
  return {
    .Feature = "+sve", .GranuleBits = 128, .MaxVScale = 16, .LegalBits = 128, .SplitBits = 0,
    .FewestLanes = 2, .Percent = 65, .LengthOption = "aarch64-sve-vector-bits-",
    .AreOn = [](const Machine &M) { return M.has(M.isStreaming() ? "sme" : "sve"); },
        .Support = [](const Machine &, ScalableVectorType *) { return true; },
    .LeastBits = [](const Machine &) { return 128U; }};
}

static Surroundings surroundings() {
  return {
    .Traits = {
      {"sign-return-address=all"}, {"sign-return-address=non-leaf"},
      {.Attribute = "sign-return-address-key=b_key", .With = "sign-return-address=all"},
      {.Attribute = "branch-protection-pauth-lr", .With = "sign-return-address=non-leaf"},
      {"branch-target-enforcement"},
      {.Attribute = "ptrauth-returns", .Feature = "pauth", .IsPortable = false},
      {"ptrauth-auth-traps", "pauth"},
      {.Attribute = "shadowcallstack", .Feature = "reserve-x18", .IsPortable = false},
      {.Attribute = "function-instrument=xray-always", .IsPortable = false},
      {"speculative_load_hardening"}, {"zero-call-used-regs=all"}, {"zero-call-used-regs=used"},
      {"sanitize_memtag", "mte"},
      {"aarch64_pstate_sm_enabled", "sme", true}, {"aarch64_pstate_sm_compatible", "", true},
      {"aarch64_pstate_sm_body", "sme"}, {"aarch64_new_za", "sme"}, {"aarch64_inout_za", "sme"},
      {"aarch64_new_zt0", "sme2"}, {"aarch64_inout_zt0", "sme2"}},
    .Conventions = {CallingConv::Fast, CallingConv::AArch64_VectorCall, CallingConv::PreserveMost,
                    CallingConv::PreserveAll, CallingConv::PreserveNone, CallingConv::Swift,
                    CallingConv::SwiftTail, CallingConv::Tail, CallingConv::Win64},
    .Operands = {
      {"r", "i32", "wx"}, {"r", "i64", "wx"}, {"r", "i128"}, {"{x9}", "i64"}, {"@3Uci", "i32"},
      {"w", "half", "h"}, {"w", "float", "sdq"}, {"w", "double", "bd"}, {"{v3}", "<2 x float>"},
      {"x", "<8 x i16>", "q"}, {"w", "<8 x i8>"}, {"y", "<vscale x 4 x i32>", "z"},
      {"x", "<vscale x 2 x double>"}, {"@3Upa", "<vscale x 16 x i1>"},
      {"@3Upl", "<vscale x 16 x i1>"}, {"rz", "i32", "wx", 0}, {"I", "i32", "", 4095},
      {"J", "i32", "", -8}, {"K", "i32", "", 255}, {"L", "i64", "", 0xff00},
      {"M", "i32", "", 0x12340000}, {"N", "i64", "", 0x1234}, {"i", "i64", "cn", 7},
      {"S", "ptr", "", 16}},
    .SigningFeature = "pauth", .LowersVaArgOnlyOnDarwin = true};
}

static DagNodes dagNodes() {
  return {
    .Families = {
      {"AArch64ISD::(FCVTZ|UNPK|)[SU](INT_TO_FP|UNPK)?(LO|HI)?(_MERGE_PASSTHRU)?",
       R"(AArch64ISD::\1\2\4)"}},
    .Meanings = {
      {"AArch64ISD::(MUL|MULH[SU]|ABD[SU]|SHL|SR[AL]|[SU](?:DIV|MIN|MAX)|F(?:ADD|SUB|MUL|DIV))_PRED", "\\1", "mdd"},
      {"AArch64ISD::(ABS|BITREVERSE|BSWAP|CTLZ|CTPOP|FNEG|FABS|FSQRT|FP_EXTEND|[SU]INT_TO_FP)_MERGE_PASSTHRU",
       "\\1", "mdp"},
      {"AArch64ISD::FP_ROUND_MERGE_PASSTHRU", "fp_round", "md-p"},
      {"AArch64ISD::SETCC_MERGE_ZERO", "setcc", "zddd"}, {"AArch64ISD::DUP", "splat_vector", "d"},
      {"AArch64ISD::((?:ZIP|UZP|TRN)[12])", "\\1", "dd"}, {"AArch64ISD::([SU]UNPK(?:LO|HI))", "\\1", "d"},
      {"AArch64ISD::V(SHL|[AL]SHR)", "\\1", "dd"}, {"AArch64ISD::BSP", "bit_select", "ddd"},
      {"AArch64ISD::MOVI", "splat_vector", "d"}, {"AArch64ISD::((?:MOV|MVN)I)shift", "\\1_shifted", "dd"},
      {"EXTRACT_SUBREG", "low_bits", "d-"}, {"AArch64ISD::TBL", "table_lookup", "dd"},
      {R"(llvm\.aarch64\.neon\.tbl1)", "table_lookup", "-dd"}, {R"(llvm\.aarch64\.neon\.tbl2)", "table_lookup", "-ddd"},
      {R"(llvm\.aarch64\.neon\.tbl3)", "table_lookup", "-dddd"}, {R"(llvm\.aarch64\.neon\.tbl4)", "table_lookup", "-ddddd"},
      {"AArch64ISD::DUPLANE\\d+", "splat_lane", "dd"}, {"AArch64ISD::EXT", "byte_window", "ddd"},
      {"AArch64ISD::NVCAST", "register_cast", "d"}, {"AArch64ISD::REINTERPRET_CAST", "container_cast", "d"},
      {"AArch64ISD::PTRUE", "lane_pattern", "d"}, {R"(llvm\.aarch64\.sve\.ptrue)", "lane_pattern", "-d"}}};
}

const Backend &describeAArch64() {
  static const Backend Facts = {
    .Name = "AArch64", .Folder = "AArch64", .Prefix = "aarch64",
    .Architectures = {Triple::aarch64, Triple::aarch64_be},
    .Families = {neon(), sve()},
    .FamilyOf = [](const Machine &M) -> unsigned { return M.hasScalableVectors(); },
    .Scalable = scalableVectors(),
    .IsStreaming = isStreaming, .StreamingFeature = "sme",
    .StreamingAttribute = "aarch64_pstate_sm_enabled",
    .EitherModeAttribute = "aarch64_pstate_sm_compatible",
    .EitherModeOption = "force-streaming-compatible", .StreamingOption = "force-streaming",
    .State = {.Attributes = {"aarch64_{0}_za", "aarch64_{0}_zt0"},
              .AgnosticAttribute = "aarch64_za_state_agnostic", .TableFeature = "sme2",
              .AnyAttribute = "aarch64_(pstate_sm_.*|(new|in|out|inout|preserves)_(za|zt0)|za_state_agnostic)",
              .UsesTiles = R"(llvm\.aarch64\.sme\.(add[hv]a|(add|sub)\.(za|write)|b?[fsu]*t?mop|[fsu]+v?dot|[fsu]+ml[as]|fp8|)"
                           R"(ld[1r]|st[1r]|luti|read|write|zero).*)",
              .ReadsFp8Mode = R"(llvm\.aarch64\..*fp8\..*)", .SetsFp8Mode = R"(llvm\.aarch64\.set\.fpmr)"},
    .UsesGlobalIselAtO0 = true, .LowersVpOperations = false,
    .VectorConstraint = "w", .ConstrainsFixedVectors = true,
    .Nodes = dagNodes(),
    .Features = {"neon", "s?sve.*|sme.*", "", R"(v\d.*|all|apple-.*|(a|cortex-|neoverse|c1-|exynos|thunderx).*\d.*|neoverse.*|)"
                 "ampere.*|carmel|falkor|fujitsu.*|kryo|olympus|oryon.*|saphira|thunderx.*|tsv110|crypto"},
    .NoFloatFeatures = "-fp-armv8", .IsRareWithoutFloats = true,
    .MachineOptions = {"force-streaming", "force-streaming-compatible",
                       "aarch64-sve-vector-bits-min", "aarch64-sve-vector-bits-max"},
    .LoweringOptions = {
      "-aarch64-enable-ext-to-tbl=false", "-aarch64-enable-mgather-combine=false",
      "-aarch64-enable-logical-imm=false", "-aarch64-enable-subreg-liveness-tracking",
      "-aarch64-enable-simd-scalar", "-aarch64-enable-gep-opt", "-aarch64-enable-ldst-opt=false",
      "-aarch64-stress-promote-const", "-aarch64-redzone", "-aarch64-split-sve-objects=false",
      "-aarch64-enable-sink-fold=false", "-aarch64-sve-vls-bfloat-support",
      "-homogeneous-prolog-epilog", "-aarch64-stack-hazard-size=1024", "-aarch64-enable-pipeliner",
      "-vector-library=sleefgnuabi", "-vector-library=ArmPL"},
    .PlainerFeatures = {{"+sve2p2", "+sve2p1"}, {"+sve2p1", "+sve2"}, {"+sve2", "+sve"},
                        {"+sme2", "+sme"}},
    .UnwrittenIntrinsics = ".*tuple.*",
    .FloatIntrinsics = "b?f.*",
    .UntypedIntrinsics = "(st[1-4n]|sel|splice|uzp|[su]cvtf|vcvt|vcmla|vcadd|vs[seou]|[^suv]).*",
    .ScalarIntrinsics = R"(llvm\.aarch64\.neon\.[suf](addl?|max|min|maxnm|minnm)v\..*)",
    .LedByImmediate = R"(llvm\.aarch64\.sme\.(read|write)\.(hor|ver)\.vg.*)",
    .PrintingOptions = ".*-neon-syntax",
    .FromClang = surroundings(),
    .Emulator = emulationOfAArch64(),
    .Spelling = {
      .Words = R"(\b(aarch64|arm64|sve2?|sme2?|neon)\b)",
      .ArchitectureOf = [](StringRef March) -> std::string {
        // Earlier versions, and the M profile, have only 32 bits.
        return matches(March, compiled(R"(armv[89](\.\d+)?(-?[ar](\+.*)?|-(full-)?c+lang.*|\+.*)?)")) ? "aarch64" : "";
      },
      .FeaturesOf = featuresOf,
      .ClangLengthOption = "msve-vector-bits",
      .ClangOptionsFor = clangOptionsFor,
      .ScalableTypeName = scalableTypeName, .Splat = splat, .NamedVectorBits = {64, 128},
      .UsualMarch = [](const Triple &, StringRef Text) -> std::string {
        return occurs(Text, compiled(R"((?i)(\b|_)sme)")) ? "-march=armv9-a+sme2"
               : occurs(Text, compiled(R"((?i)(\b|_)sve)")) ? "-march=armv9-a" : "-march=armv8-a";
      },
      .InC = {
        {"aarch64_pstate_sm_enabled", "@ __arm_streaming"}, {"force-streaming", "@ __arm_streaming"},
        {"aarch64_pstate_sm_compatible", "@ __arm_streaming_compatible"},
        {"force-streaming-compatible", "@ __arm_streaming_compatible"},
        {"aarch64_pstate_sm_body", "__arm_locally_streaming @"},
        {"aarch64_new_za", "__arm_new(\"za\") @"}, {"aarch64_inout_za", "@ __arm_inout(\"za\")"},
        {"aarch64_za_state_agnostic", "@ __arm_agnostic(\"sme_za_state\")"},
        {"sign-return-address", "-mbranch-protection=pac-ret+leaf"},
        {"branch-target-enforcement", "-mbranch-protection=standard"},
        {"+harden-sls-retbr", "-mharden-sls=retbr"}, {"+harden-sls-blr", "-mharden-sls=blr"},
        {"+strict-align", "-mstrict-align"}}}};
  return Facts;
}
// clang-format on

} // namespace lanefuzz
