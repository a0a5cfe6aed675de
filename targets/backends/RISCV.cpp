#include "support/Pattern.h"
#include "support/VectorTypes.h"
#include "targets/Backend.h"
#include "targets/Machine.h"
#include "targets/emulation/Emulations.h"
#include "llvm/TargetParser/RISCVISAInfo.h"

using namespace llvm;

namespace lanefuzz {

static bool hasRegisterFor(const Machine &M, ScalableVectorType *Ty) {
  Type *Element = Ty->getElementType();
  // With 32-bit elements at most, one lane is less than the smallest register.
  if (!M.has("zve64x") && (M.widthOf(Element) > 32 || lanesOf(Ty) == 1))
    return false;
  switch (Element->getTypeID()) {
  case Type::HalfTyID:
    return M.has("zvfhmin") || M.has("xandesvpackfph");
  case Type::BFloatTyID:
    return M.has("zvfbfmin") || M.has("experimental-zvfbfa") ||
           M.has("xandesvbfhcvt");
  case Type::FloatTyID:
    return M.has("zve32f");
  case Type::DoubleTyID:
    return M.has("zve64d");
  default:
    return true;
  }
}

static unsigned leastBits(const Machine &M) {
  unsigned Bits = 64;
  while (M.has("zvl" + std::to_string(2 * Bits) + "b"))
    Bits *= 2;
  return Bits;
}

/// Of a value such as rv64gcv.
static std::vector<std::string> featuresOf(StringRef Value) {
  auto Isa = RISCVISAInfo::parseArchString(
      Value, /*EnableExperimentalExtension=*/true, false);
  if (Isa)
    return (*Isa)->toFeatures();
  consumeError(Isa.takeError());
  return {};
}

static std::optional<std::vector<std::string>>
clangOptionsFor(const Flags &Config) {
  if (Config.has("mcpu"))
    return Config.has("mattr") ? std::nullopt
                               : std::optional(std::vector{
                                     "-mcpu=" + Config.get("mcpu").str()});
  std::vector<std::string> Features = Config.features();
  Features.emplace_back("+i");
  auto Isa =
      RISCVISAInfo::parseFeatures(Machine::of(Config).pointerBits(), Features);
  if (!Isa) {
    consumeError(Isa.takeError());
    return std::nullopt;
  }
  // What is implied need not be said.
  std::string March = "-march=rv" + std::to_string((*Isa)->getXLen()) + "i";
  for (const char Letter : StringRef("mafdcv"))
    if ((*Isa)->hasExtension(std::string(1, Letter)))
      March += Letter;
  for (const std::string &Feature : Config.features())
    if (Feature.size() > 2 && Feature.front() == '+')
      March += "_" + Feature.substr(1);
  return std::vector{March, "-mabi=" + (*Isa)->computeDefaultABI().str()};
}

static std::string scalableTypeName(StringRef Element, unsigned Bits,
                                    unsigned Lanes, bool HasHeader) {
  const std::string Start = HasHeader ? "v" : "__rvv_";
  const unsigned Size = Bits * Lanes;
  if (!isPowerOf2_32(Size) || Size > 512 || Lanes > 64)
    return "";
  if (Bits == 1)
    return Start + "bool" + std::to_string(64 / Lanes) + "_t";
  return Start + Element.str() +
         (Size < 64 ? "mf" + std::to_string(64 / Size)
                    : "m" + std::to_string(Size / 64)) +
         "_t";
}

/// Such as "u8m1" for vuint8m1_t.
static std::string suffixOf(StringRef Type) {
  return replaceAll(Type.str(), compiled(R"(v(bf|\w)[a-z]*(\d\w*)_t)"),
                    R"(\1\2)");
}

static std::string splat(StringRef Type, unsigned, StringRef Lane) {
  if (Type.starts_with("vbool"))
    return formatv("__riscv_vm{0}_m_{1}(-1)",
                   Lane.ends_with("0") ? "clr" : "set", suffixOf(Type));
  return formatv("__riscv_{0}_{1}({2}, -1)",
                 Type.contains("float") ? "vfmv_v_f" : "vmv_v_x",
                 suffixOf(Type), Lane);
}

static std::vector<std::string> namesInC(const CallBase &Call,
                                         StringRef Result) {
  std::string Stem =
      replaceAll(Intrinsic::getBaseName(Call.getIntrinsicID()).substr(4).str(),
                 compiled(R"(\.mask$)"), "");
  std::ranges::replace(Stem, '.', '_');
  Stem.insert(0, "_");
  // An overloaded name drops most of what follows the instruction's own.
  std::vector<std::string> Starts = {Stem + "_" + suffixOf(Result)};
  for (StringRef Rest = Stem; Rest.count('_') > 2;
       Rest = Rest.rsplit('_').first)
    Starts.push_back(Rest.str());
  auto Add = [&](std::initializer_list<const char *> Ends) {
    for (const char *End : Ends)
      Starts.push_back(Stem + End);
  };
  if (occurs(Stem, compiled("_vf?w(add|sub)")))
    Add({"_vv", "_vx", "_vf", "v", "x", "f"});
  if (occurs(Stem, compiled("_v[sz]ext")))
    Add({"_vf2", "_vf4", "_vf8"});
  for (const char *Bits : {"8", "16", "32", "64"})
    if (Call.mayReadOrWriteMemory())
      Add({Bits, (std::string(Bits) + "_v_" + suffixOf(Result)).c_str()});
  std::vector<std::string> Names;
  for (const std::string &Start : Starts)
    for (const char *Policy : {"", "_tu", "_tum", "_tumu", "_mu"})
      Names.push_back(Start + Policy);
  return Names;
}

// clang-format off
static TargetFamily rvv() {
  return {
    .Name = "rvv", .Number = 2, .Triple = "riscv64-linux-gnu", .TrackerTag = "[RISCV]",
    .IsScalable = true,
    .Profiles = {
      {25, "-mattr=+m,+f,+d,+v"},
      {14, "-mattr=+m,+f,+d,+v,+zfh,+zvfh"},
      {12, "-mattr=+m,+f,+d,+v,+zfhmin,+zvfhmin,+zfbfmin,+zvfbfmin"},
      {4, "-mattr=+m,+f,+d,+v,+zvfhmin"},
      {14, "-mattr=+m,+f,+d,+v,+a,+c,+zba,+zbb,+zbs,+zicond,+zfa,+zfh,+zvfh,+zvfbfwma,+zvbb,"
           "+zvbc,+zvkned"},
      {5, "-mattr=+m,+f,+d,+v,+zvl512b"},
      {4, "-mattr=+f,+d,+v"},
      {5, "-mattr=+m,+zve32x,+zvl128b"},
      {5, "-mattr=+m,+f,+d,+zve32f,+zvl128b"},
      {4, "-mattr=+m,+f,+zve64x"},
      {3, "-mattr=+f,+d,+zve64d"},
      // C's vectors are compiled for chips without a vector unit too.
      {4, "-mattr=+m,+f,+d"},
      {3, "-mattr=+m,+f,+d,+v,+zbkb,+unaligned-scalar-mem,+unaligned-vector-mem,"
          "+optimized-zero-stride-load"},
      {1.5, "-mattr=+m,+f,+d,+v,+a,+c,+save-restore -relocation-model=pic"},
      {1, "-mattr=+m,+f,+d,+v,+a,+zihintntl,+zicbop,+zcb,+short-forward-branch-opt"},
      {1, "-mattr=+m,+f,+d,+v,+a,+zacas,+zabha,+ztso -code-model=medium -target-abi=lp64"},
      {1, "-mattr=+m,+f,+d,+v,+xtheadba,+xtheadbb,+xtheadbs,+xtheadcondmov,+xtheadmemidx,"
          "+xtheadmempair,+xtheadmac"},
      {1, "-mattr=+m,+zdinx,+zhinx,+zcmp,+xventanacondops"},
      {2, "-mattr=+m,+f,+d,+v,+zfh,+zvfh,+zvfbfwma,+zvbb,+zvbc,+zvkg,+zvkned,+zvknhb,+zvksed,+zvksh,"
          "+zbb,+zbc,+zk,+zks,+xsfvcp,+xsfvqmaccdod,+xsfvfnrclipxfqf", 3}},
    // LLVM does not support vector registers of 32 bits.
    .HasVectors = [](const Machine &M) { return M.hasScalableVectors() && M.has("zvl64b"); },
    .CpuFeature = "64bit",
    .FitsRegister = [](Type *Ty) { return lanesOf(Ty) * bitsOf(Ty) <= 512 && lanesOf(Ty) <= 64; },
    .Intrinsics = {.Prefix = "llvm.riscv.", .Header = "riscv_vector.h", .NamesInC = namesInC,
                   .Others = R"(llvm\.riscv\.(orc|clmul|brev8|xperm|sha|aes|sm[34]|vsetvl).*)",
                   .VectorBits = {32, 64, 64, 128, 256, 512},
                   .Immediates = {0, 1, 2, 3}, .TakesPassthruAndLength = true,
      .PlainForms = {
        {"vadd", "add"}, {"vsub", "sub"}, {"vmul", "mul"}, {"vand", "and"}, {"vor", "or"},
        {"vxor", "xor"}, {"vmax", "smax"}, {"vmaxu", "umax"}, {"vmin", "smin"}, {"vminu", "umin"},
        {"vsadd", "sadd.sat"}, {"vsaddu", "uadd.sat"}, {"vssub", "ssub.sat"},
        {"vssubu", "usub.sat"}, {"vmulh", "smulh"}, {"vmulhu", "umulh"}, {"vclmul", "clmul"}},
      // vsm also stores the bits after its length, which hold anything.
      .Unrunnable = R"(vsm|(sf|th|nds|ri|smt|cv|mips|zvt|p[a-z]*)\..*)",
      .Merges = "vf?merge",
      .ReadsPassthru = R"(v(f?w?n?m(acc|add|sac|sub)|slideup|qdot|dot|wabda|aes|sha|sm[34]|g[hm]).*)",
      .ReadsPastLength = "v(rgather|slidedown|zip|unzip|pair).*",
      .GivesOneLane = R"(v(f?w?red.*|f?mv\.s\.[xf]))",
      .PacksLanes = "vcompress",
      .Widens = R"(.*\.w.*)",
      .AccessesFixedVectors = ".*(seg|strided).*"}};
}

static TargetFamily rvv32() {
  TargetFamily Family = rvv();
  Family.Name = "rvv32";
  Family.Number = 3;
  Family.IsDefault = false;
  Family.Triple = "riscv32-linux-gnu";
  Family.CpuFeature = "32bit";
  // A name of an ABI is for one width of pointers.
  std::erase_if(Family.Profiles, [](const TargetFamily::Profile &Row) {
    return StringRef(Row.Options).contains("-target-abi");
  });
  return Family;
}

static ScalableVectors scalableVectors() {
  return {
    .Feature = "+v", .GranuleBits = 64, .MaxVScale = 1024, .LegalBits = 0, .SplitBits = 1024,
    .FewestLanes = 1, .Percent = 50, .LengthOption = "riscv-v-vector-bits-",
    .AreOn = [](const Machine &M) { return M.has("zve32x"); },
    .Support = hasRegisterFor,
    .LeastBits = leastBits};
}

static SegmentAccesses segmentAccesses() {
  using enum SegmentAccesses::Step;
  return {
    .Forms = {
      {"vlseg{0}", true, Unit}, {"vlseg{0}", true, Unit}, {"vlseg{0}ff", true, UntilFault},
      {"vlsseg{0}", true, Stride}, {"vloxseg{0}", true, Index}, {"vluxseg{0}", true, Index},
      {"vsseg{0}", false, Unit}, {"vsseg{0}", false, Unit}, {"vssseg{0}", false, Stride},
      {"vsoxseg{0}", false, Index}, {"vsuxseg{0}", false, Index}},
    .Tuple = "riscv.vector.tuple", .Insert = "tuple.insert", .Extract = "tuple.extract",
    .SetsLength = "vsetvli(max)?",
    .Accesses = R"(v([ls])(?:(s)|([ou]x))?(?:seg\d|ei?)(ff)?(\.mask)?)"};
}

static Surroundings surroundings() {
  return {
    .Traits = {{"shadowcallstack"}},
    .Conventions = {CallingConv::Fast, CallingConv::RISCV_VectorCall},
    .Operands = {
      {"r", "i32", "z"}, {"r", "i64"}, {"{x9}", "i64"}, {"{a3}", "i32"}, {"f", "float"},
      {"f", "double"}, {"{f3}", "float"}, {"{fa1}", "double"}, {"^vr", "<vscale x 4 x i32>"},
      {"{v8}", "<vscale x 8 x i16>"}, {"^vm", "<vscale x 2 x i1>"}, {"rJ", "i32", "zi", 0},
      {"I", "i32", "i", -2048}, {"K", "i32", "", 31}, {"i", "i64", "cn", 7}, {"S", "ptr", "", 16}},
    .PassesVariadicAsIntegers = true};
}

static DagNodes dagNodes() {
  return {
    .Families = {
      {"RISCVISD::(STRICT_)?VFCVT_(RM|RTZ)_XU?_F_VL", R"(RISCVISD::\1VFCVT_\2_X_F_VL)"},
      {"RISCVISD::(STRICT_)?[SU]INT_TO_FP_VL", R"(RISCVISD::\1INT_TO_FP_VL)"}},
    .Meanings = {
      {"RISCVISD::(ADD|SUB|MUL|AND|OR|XOR|SHL|SR[AL]|ROT[LR]|[SU](?:DIV|REM|MIN|MAX|ADDSAT|SUBSAT)|"
       "MULH[SU]|AVG\\w+|F(?:ADD|SUB|MUL|DIV|COPYSIGN))_VL", "\\1", "ddpml"},
      {"RISCVISD::(ABS|BITREVERSE|BSWAP|CT[LT]Z|CTPOP)_VL", "\\1", "dpml"},
      {"RISCVISD::(FNEG|FABS|FSQRT|FP_EXTEND|FP_ROUND|[SU]INT_TO_FP)_VL", "\\1", "dml"},
      {"RISCVISD::V([SZ]EXT)_VL", "\\1", "dml"}, {"RISCVISD::TRUNCATE_VECTOR_VL", "truncate", "dml"},
      {"RISCVISD::SETCC_VL", "setcc", "dddpml"}, {"RISCVISD::VM(AND|OR|XOR)_VL", "\\1", "ddl"},
      {"RISCVISD::VMERGE_VL", "vselect", "dddpl"}, {"RISCVISD::VF?MV_V_[XF]_VL", "splat_vector", "pdl"},
      {"RISCVISD::VMSET_VL", "all_ones", "l"}, {"RISCVISD::VMCLR_VL", "all_zeros", "l"},
      {"RISCVISD::VID_VL", "lane_numbers", "ml"}, {"RISCVISD::VMV_X_S", "first_lane", "d"},
      {"RISCVISD::FMV_(?:X_ANYEXT[HW]|[HW]_X)(?:_RV64)?", "low_bits", "d"},
      {"RISCVISD::VSLIDEDOWN_VL", "slide_down", "pddml-"},
      {"RISCVISD::VRGATHER(?:EI16)?_VV_VL", "table_lookup", "ddpml"},
      {R"(llvm\.riscv\.vle)", "load", "-pdl"}, {R"(llvm\.riscv\.vle\.mask)", "load", "-pdml-"},
      {R"(llvm\.riscv\.vse)", "store", "-ddl"}, {R"(llvm\.riscv\.vse\.mask)", "store", "-ddml"}}};
}

const Backend &describeRISCV() {
  static const Backend Facts = {
    .Name = "RISC-V", .Folder = "RISCV", .Prefix = "riscv",
    .Architectures = {Triple::riscv64, Triple::riscv32},
    .Families = {rvv(), rvv32()},
    .FamilyOf = [](const Machine &M) -> unsigned { return M.pointerBits() == 32; },
    .Scalable = scalableVectors(),
    .UsesGlobalIselAtO0 = false, .LowersVpOperations = true,
    .VectorConstraint = "^vr", .ConstrainsFixedVectors = false,
    .Segments = segmentAccesses(), .Nodes = dagNodes(),
    .Features = {"zve32x", "(experimental-)?zv.*", "(experimental-)?p", R"((experimental-)?(zvl\d+b|rv[a-z]\d.*))"},
    .NoFloatFeatures = "+m",
    .MachineOptions = {"riscv-v-vector-bits-min", "riscv-v-vector-bits-max"},
    .LoweringOptions = {
      // It changes every pass, so it is drawn more often.
      "-force-new-pm-codegen", "-force-new-pm-codegen", "-force-new-pm-codegen", "-force-new-pm-codegen",
      "-riscv-insert-vsetvli-whole-vector-register-move-valid-vtype=false",
      "-riscv-lower-form-vw-w-with-splat", "-riscv-prefer-whole-register-move",
      "-riscv-v-fixed-length-vector-lmul-max=1", "-riscv-v-fixed-length-vector-lmul-max=2",
      "-riscv-lower-ext-max-web-size=2", "-riscv-enable-dead-defs=false",
      "-riscv-enable-sink-fold=false", "-riscv-max-build-ints-cost=2",
      "-riscv-enable-vl-optimizer=false", "-riscv-frm-insert-opt=false",
      "-riscv-use-rematerializable-movimm"},
    .AbiOptions = {"riscv-v-fixed-length-vector-lmul-max"},
    .PlainerFeatures = {{"+zvfh", "+zvfhmin"}, {"+zfh", "+zfhmin"}, {"+zvfbfwma", "+zvfbfmin"},
                        {"+zve32x", "+v"}, {"+zve32f", "+v"}, {"+zve64x", "+v"}, {"+zve64d", "+v"}},
    // Segment accesses have an operation of their own.
    .UnwrittenIntrinsics = ".*(seg|tuple).*",
    .FloatIntrinsics = "(vf|vmf).*",
    .UntypedIntrinsics = "(vl|vs[seou]|vslide|vrgather|vcompress|vmerge|vmv|[^suv]).*",
    .UsageErrors = "riscv-v-vector-bits|VLEN==32|target requires an RV",
    .PrintingOptions = "riscv-no-aliases|riscv-arch-reg-names",
    .FromClang = surroundings(),
    .Emulator = emulationOfRISCV(),
    .Spelling = {
      .Words = R"(\b(risc-?v|rvv|rv64|rv32))",
      .ArchitectureOf = [](StringRef March) -> std::string {
        return March.starts_with("rv32") || March.starts_with("rv64") ? "riscv" + March.substr(2, 2).str() : "";
      },
      .FeaturesOf = featuresOf,
      .ClangLengthOption = "mrvv-vector-bits",
      .ClangOptionsFor = clangOptionsFor,
      .UsualFeatures = "+m,+a,+f,+d,+c",
      .ScalableTypeName = scalableTypeName, .Splat = splat,
      .UsualMarch = [](const Triple &Target, StringRef) -> std::string {
        return Target.isArch32Bit() ? "-march=rv32gcv" : "-march=rv64gcv";
      }}};
  return Facts;
}
// clang-format on

} // namespace lanefuzz
