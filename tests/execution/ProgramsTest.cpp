// Whole programs under qemu: calls, variables, modes and target intrinsics.

#include "contract/Contract.h"
#include "execution/harness/Harness.h"
#include "ir/IntrinsicSignature.h"
#include "tests/Faults.h"
#include "tests/Fixtures.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace lanefuzz {
namespace {

constexpr const char *BigEndian = "-mtriple=aarch64_be-linux-gnu";

constexpr const char *CallsAndGlobals = R"(
@table = internal constant [2 x <4 x i32>] [<4 x i32> <i32 1, i32 2, i32 3, i32 4>, <4 x i32> splat (i32 9)]
@total = global <4 x i32> zeroinitializer
declare <4 x i32> @elsewhere(<4 x i32>, i8 signext)
define <4 x i32> @f(<4 x i32> %a, <4 x i32> %b, ptr addrspace(1) noalias %p) {
  %d = sub <4 x i32> %a, %b
  %slot = alloca <4 x i32>
  store <4 x i32> %d, ptr %slot, !tbaa !0
  %pair = call { <4 x i32>, i32 } @local(ptr byval(<4 x i32>) align 16 %slot)
  %v = extractvalue { <4 x i32>, i32 } %pair, 0
  store <4 x i32> %v, ptr @total
  store <4 x i32> %a, ptr addrspace(1) %p
  %r = call <4 x i32> @elsewhere(<4 x i32> %v, i8 signext -3)
  ret <4 x i32> %r
}
define internal { <4 x i32>, i32 } @local(ptr byval(<4 x i32>) align 16 %p) {
  %x = load <4 x i32>, ptr %p
  %k = load <4 x i32>, ptr @table
  %m = mul <4 x i32> %x, %k
  %r = insertvalue { <4 x i32>, i32 } zeroinitializer, <4 x i32> %m, 0
  ret { <4 x i32>, i32 } %r
}
!0 = !{!1, !1, i64 0}
!1 = !{!"int", !2, i64 0}
!2 = !{!"root"})";

constexpr const char *Streaming = R"(
define <vscale x 4 x i32> @f(<vscale x 4 x i32> %a, <vscale x 4 x i32> %b) "aarch64_pstate_sm_enabled" {
  %r = sub <vscale x 4 x i32> %a, %b
  ret <vscale x 4 x i32> %r
})";

constexpr const char *NeonIntrinsic = R"(
define <8 x i16> @f(<8 x i16> %a, <8 x i16> %b) {
  %d = sub <8 x i16> %a, %b
  %r = call <8 x i16> @llvm.aarch64.neon.sqrdmulh.v8i16(<8 x i16> %d, <8 x i16> %b)
  ret <8 x i16> %r
})";

constexpr const char *AgnosticTail = R"(
define <vscale x 2 x i32> @f(<vscale x 2 x i32> %a, <vscale x 2 x i32> %b) {
  %d = sub <vscale x 2 x i32> %a, %b
  %r = call <vscale x 2 x i32> @llvm.riscv.vmulhsu.nxv2i32.nxv2i32.i64(<vscale x 2 x i32> poison, <vscale x 2 x i32> %d, <vscale x 2 x i32> %b, i64 3)
  ret <vscale x 2 x i32> %r
})";

constexpr const char *PartialReduction = R"(
define i32 @f(<16 x i32> %a, <16 x i32> %b) {
  %d = sub <16 x i32> %a, %b
  %p = call <4 x i32> @llvm.experimental.vector.partial.reduce.add.v4i32.v16i32(<4 x i32> zeroinitializer, <16 x i32> %d)
  %r = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %p)
  ret i32 %r
})";

Diagnosis judgeAltered(const Program &P,
                       const std::function<void(Instruction &)> &Alter) {
  return judgeExecution(
      LinkedToolchain({{.Hooks = faultyPass([&](Function &F) {
                          const auto First = find_if_not(
                              F.front(), IsaPred<AllocaInst, StoreInst>);
                          if (F.getName() != Harness::EntryName &&
                              First->getOpcode() == Instruction::Sub)
                            Alter(*First);
                        })}}),
      P);
}

TEST(Programs, RunRightAndAreCaughtWhenWrong) {
  const std::pair<const char *, const char *> Programs[] = {
      {CallsAndGlobals, Neon},
      {CallsAndGlobals, BigEndian},
      {CallsAndGlobals, Rvv},
      {CallsAndGlobals, Rvv32},
      {Streaming, "-mtriple=aarch64-linux-gnu -mattr=+sve,+sme"},
      {NeonIntrinsic, Neon},
      {AgnosticTail, Rvv},
      {PartialReduction, Neon}};
  for (const auto &[Text, Options] : Programs) {
    const Program P = programOf(Text, Options);
    const Diagnosis Found = judgeExecution(LinkedToolchain(), P);
    EXPECT_EQ(Found.Log + whyNotJudged(Found), "") << Text << Options;
    EXPECT_EQ(judgeAltered(P,
                           [](Instruction &I) {
                             I.getOperandUse(0).swap(I.getOperandUse(1));
                           })
                  .Kind,
              Verdict::Miscompile)
        << Text << Options;
  }
}

TEST(Programs, ShowTheDefinedBitsOfALaneThatIsPartlyDefined) {
  const Diagnosis Found =
      judgeAltered(programOf(R"(define void @f(i2 %a, i2 %b, ptr %p) {
        %r = sub i2 %a, %b
        store i2 %r, ptr %p
        ret void })"),
                   [](Instruction &I) { I.setOperand(0, I.getOperand(1)); });
  EXPECT_THAT(Found.Log, testing::ContainsRegex(
                             R"(Expected: <\[0b\?{6}(01|10|11)\], -91)"));
  EXPECT_THAT(Found.Log, HasSubstr("Actual:   <[0b??????00], -91"));
}

TEST(Programs, ThatSpecifyNothingDoNotPass) {
  EXPECT_EQ(
      whyNotJudged(judgeExecution(
          LinkedToolchain(), programOf("define i8 @f() { ret i8 poison }"))),
      nameOf(Cause::NothingSpecified));
}

TEST(Programs, MustKeepTheirCallersRegisters) {
  for (const auto &[Options, Code] : {std::pair(Neon, "mov x25, 1"),
                                      {Neon, "movi d9, 0"},
                                      {Rvv, "li s7, 1"}}) {
    const Diagnosis Found = judgeAltered(
        programOf("define i32 @f(i32 %a, i32 %b) {\n%r = sub i32 %a, %b\nret "
                  "i32 %r\n}",
                  Options),
        [Text = Code](Instruction &I) {
          IRBuilder<> B(&I);
          B.CreateCall(InlineAsm::get(FunctionType::get(B.getVoidTy(), false),
                                      Text, "", /*hasSideEffects=*/true));
        });
    EXPECT_THAT(Found.Log, HasSubstr("which its calling convention keeps"))
        << Code;
  }
}

TEST(Programs, RaiseNoAlarmWhereNothingIsPromised) {
  const char *Remainder =
      "define float @f(float %a, float %b) {\n%s = fadd float %a, %b\n%r = "
      "frem float %s, %b\nret float %r\n}";
  const std::pair<const char *, const char *> Programs[] = {
      {Remainder, "-mtriple=riscv64-linux-gnu -mattr=+zfinx"},
      {Remainder, "-mtriple=riscv64-linux-gnu -mattr=+f,+d -target-abi=lp64"},
      {Remainder, "-mtriple=aarch64-linux-gnu -mattr=-fp-armv8"},
      {"define void @f(ptr %p) memory(read) {\nstore i16 7, ptr %p\nret "
       "void\n}",
       "-mtriple=aarch64-linux-gnu -O0"},
      {Remainder, "-mtriple=aarch64-linux-gnu -mattr=+reserve-x18"},
      {"declare void @g()\ndefine void @f([30 x i64] %a, ptr %p) {\ncall void "
       "@g()\nstore [30 x i64] %a, ptr %p\nret void\n}",
       "-mtriple=aarch64-linux-gnu -mattr=+call-saved-x12"},
      {"declare void @g()\ndefine void @f() {\ncall void @g()\nret void\n}",
       "-mtriple=riscv64-linux-gnu -target-abi=lp64e"},
      // GlobalISel overruns the frame of a caller that passes this.
      {"define void @f(<28 x i8> %a) { ret void }",
       "-mtriple=riscv64-linux-gnu -global-isel -global-isel-abort=0"},
      {"define i2 @f(<8 x i1> %m) {\n%r = call i2 "
       "@llvm.experimental.cttz.elts.i2.v8i1(<8 x i1> %m, i1 0)\nret i2 %r\n}",
       Rvv},
  };
  for (const auto &[Text, Options] : Programs)
    EXPECT_NE(judgeExecution(LinkedToolchain(), programOf(Text, Options)).Kind,
              Verdict::Miscompile)
        << Text << Options;
}

TEST(Programs, APartialReductionWrapsAtTheWidthOfItsLanes) {
  for (const unsigned Width : {1, 4, 12, 16}) {
    const Diagnosis Found = judgeExecution(
        LinkedToolchain(),
        programOf(formatv("define {0} @f({0} %a, {0} %b) {{\n%r = call {0} "
                          "@llvm.experimental.vector.partial.reduce.add.{1}."
                          "{1}({0} %a, {0} %b)\nret {0} %r\n}",
                          formatv("<2 x i{0}>", Width),
                          formatv("v2i{0}", Width))));
    EXPECT_EQ(Found.Log + whyNotJudged(Found), "") << Width;
  }
}

TEST(Programs, AnAtomicSumNeedsTheDefaultRounding) {
  const Program P = programOf(R"(define float @f(ptr %p, float %a) strictfp {
    %x = atomicrmw fadd ptr %p, float %a monotonic
    %r = call float @llvm.experimental.constrained.sqrt.f32(float %x,
        metadata !"round.downward", metadata !"fpexcept.ignore") strictfp
    ret float %r })");
  EXPECT_EQ(whyNotJudged(judgeExecution(LinkedToolchain(), P)),
            "rounding mode");
}

TEST(Programs, AreNotBlamedForOperandsThatDisagree) {
  auto Misuse = [](const char *Name, const char *Scalar) {
    return findBreach(
        programOf(formatv("define {2} @f({2} %a, {1} %b) {{\n%r = call {2} "
                          "@llvm.riscv.{0}.nxv2i64.{1}.i64({2} %a, {2} %a, {1} "
                          "%b, i64 2)\nret {2} %r\n}",
                          Name, Scalar, "<vscale x 2 x i64>"),
                  Rvv));
  };
  EXPECT_THAT(Misuse("vmul", "i32"), HasSubstr("do not agree"));
  EXPECT_EQ(Misuse("vmul", "i64") + Misuse("vwadd.w", "i32"), "");
}

TEST(Programs, AnIntrinsicThatIsAlwaysLoweredWronglyIsCaught) {
  for (const auto &[Options, Call] :
       {std::pair(Neon, "<4 x i32> @llvm.aarch64.neon.shsub.v4i32(<4 x i32> "
                        "%a, <4 x i32> %b)"),
        {"-mtriple=aarch64-linux-gnu -mattr=+sve2",
         "<vscale x 4 x i32> @llvm.aarch64.sve.shsub.nxv4i32(<vscale x 4 x i1> "
         "%m, <vscale x 4 x i32> %a, <vscale x 4 x i32> %b)"},
        {Rvv,
         "<vscale x 4 x i32> @llvm.riscv.vssub.nxv4i32.nxv4i32.i64(<vscale x 4 "
         "x i32> %c, <vscale x 4 x i32> %a, <vscale x 4 x i32> %b, i64 4)"}}) {
    const Program P =
        programOf(formatv("define {0} @f({0} %a, {0} %b, {0} %c, <vscale x 4 x "
                          "i1> %m) {{\n%r = call {1}\nret {0} %r\n}",
                          StringRef(Call).split(" @").first, Call),
                  Options == Neon ? Sve : Options);
    EXPECT_EQ(judgeExecution(LinkedToolchain(), P).outcome(), Outcome::Right)
        << Call;
    // The lone call is compiled by the same faulty LLVM.
    const Diagnosis Found = judgeExecution(
        LinkedToolchain(
            {{.Hooks = faultyPass([](Function &F) {
                for (Instruction &I : instructions(F))
                  if (callsTargetIntrinsic(I) && I.getNumOperands() > 2) {
                    const unsigned First = cast<CallBase>(I).arg_size() > 2;
                    I.getOperandUse(First).swap(I.getOperandUse(First + 1));
                  }
              })}}),
        P);
    EXPECT_EQ(Found.Kind, Verdict::Miscompile) << Call;
  }
}

TEST(Programs, AnInstructionWithoutItsFeatureNamesTheBug) {
  const Diagnosis Found = judgeAltered(
      programOf(
          "define i64 @f(i64 %a, i64 %b) {\n%r = sub i64 %a, %b\nret i64 %r\n}",
          Rvv),
      [](Instruction &I) {
        IRBuilder<> B(&I);
        // sh3add zero, zero, zero
        B.CreateCall(InlineAsm::get(FunctionType::get(B.getVoidTy(), false),
                                    ".word 0x20006033", "",
                                    /*hasSideEffects=*/true));
      });
  EXPECT_EQ(Found.Signature,
            "miscompile: sh#add without its feature on RISC-V");
}

TEST(Programs, MayCompareWhatACallWithNoArgumentsReturns) {
  EXPECT_EQ(judgeExecution(LinkedToolchain(), programOf(R"(declare i32 @g()
    define i1 @f() {
      %x = call i32 @g()
      %r = icmp eq i32 %x, 70001
      ret i1 %r })"))
                .outcome(),
            Outcome::Right);
}

#if LLVM_VERSION_MAJOR >= 20
TEST(Programs, AStoreOfATupleThatIsLostIsDescribed) {
  const Program P = programOf(
      R"(define void @f(target("riscv.vector.tuple", <vscale x 8 x i8>, 2) %t, ptr %p) {
    call void @llvm.riscv.vsseg2.triscv.vector.tuple_nxv8i8_2t.p0.i64(target("riscv.vector.tuple", <vscale x 8 x i8>, 2) %t, ptr %p, i64 4, i64 3)
    ret void })",
      Rvv);
  const Diagnosis Found = judgeExecution(
      LinkedToolchain({{.Hooks = faultyPass([](Function &F) {
                          if (F.getName().starts_with("lanefuzz0_"))
                            F.front().front().eraseFromParent();
                        })}}),
      P);
  EXPECT_THAT(Found.Log, HasSubstr("Wrong: memory at"));
}
#endif

} // namespace
} // namespace lanefuzz
