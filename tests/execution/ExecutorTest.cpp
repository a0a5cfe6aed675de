// Runs real code under qemu.

#include "tests/Fixtures.h"

#include "execution/harness/Harness.h"
#include "support/Process.h"
#include "tests/Faults.h"

#include "compat/Ir.h"
#include "compat/Version.h"
#include "execution/emulator/Emulators.h"
#include "re2/re2.h"
#include "support/Shared.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace lanefuzz {
namespace {

struct Target {
  const char *Name;
  const char *Options;
  /// What stands before the lane count in a type.
  const char *Scale;
};

class ExecutorTest : public testing::TestWithParam<Target> {
protected:
  /// A function of %a, %b and %p. V is a vector of four \p Element, and M its
  /// mask.
  static Program function(const std::string &Element, std::string Body,
                          const std::string &Result = "V") {
    Body = "define " + Result + " @f(V %a, V %b, ptr %p) {\n" + Body +
           "\nret " + Result + " %r\n}";
    const std::string Scale = GetParam().Scale,
                      Prefix = Scale.empty() ? "v4" : "nxv4";
    for (const auto &[Name, Text] :
         std::initializer_list<std::pair<const char *, std::string>>{
             {"\\bV\\b", "<" + Scale + "4 x " + Element + ">"},
             {"\\bM\\b", "<" + Scale + "4 x i1>"},
             {"\\bT\\b", Prefix + (Element == "float" ? "f32" : Element)}})
      RE2::GlobalReplace(&Body, Name, Text);
    return programOf(Body, GetParam().Options);
  }

  /// Judges \p P when the compiler has changed it by \p Alter.
  static Diagnosis altered(const Program &P,
                           const std::function<void(Instruction &)> &Alter) {
    return judgeExecution(
        LinkedToolchain({{.Hooks = faultyPass([&](Function &F) {
                            if (F.getName() != Harness::EntryName)
                              Alter(F.front().front());
                          })}}),
        P);
  }

  static void swapOperands(Instruction &I) {
    I.getOperandUse(0).swap(I.getOperandUse(1));
  }
};

TEST_P(ExecutorTest, CorrectCodePasses) {
  LinkedToolchain Tools;
  const std::pair<const char *, const char *> Programs[] = {
      {"i32", "%r = sdiv V %a, %b"},
      {"i16", "%x = load V, ptr %p\n%r = call V @llvm.sadd.sat.T(V %a, V "
              "%x)\nstore V %b, ptr %p"},
      {"i8", "%m = icmp slt V %a, %b\n%r = select M %m, V %a, V splat (i8 77)"},
      {"i64", "%r = call V @llvm.vector.reverse.T(V %a)"},
      {"float",
       "%x = fmul V %a, splat (float 1.25)\n%r = call V @llvm.floor.T(V %x)"},
      // What the language reference leaves open.
      {"i32", "%r = shl nsw V %a, %b"},
      {"i32", "%m = icmp eq V %a, %b\n%r = select M %m, V undef, V %a"},
      {"float", "%r = fdiv V %a, %b"},
      {"float", "%r = call V @llvm.minnum.T(V %a, V %b)"},
      {"float", "%r = call V @llvm.fmuladd.T(V %a, V %b, V %a)"},
      {"float", "%r = fsub nnan ninf nsz V %a, %b"},
      {"float", "%r = fdiv fast V %a, splat (float 3.0)\nstore V %a, ptr %p"},
      {"float", "%s = call reassoc float @llvm.vector.reduce.fadd.T(float 0.0, "
                "V %a)\nstore float %s, ptr %p\n%r = fneg V %b"},
      {"i32", "%m = icmp ne V %a, %b\n%r = call V @llvm.vp.add.T(V %a, V %b, M "
              "%m, i32 3)"},
      {"i32", "%x = extractelement V %a, i64 0\n%n = trunc i32 %x to i3\nstore "
              "i3 %n, ptr %p\n%r = freeze V %a"},
  };
  for (const auto &[Element, Body] : Programs) {
    const Diagnosis Found = judgeExecution(Tools, function(Element, Body));
    EXPECT_EQ(Found.Log + whyNotJudged(Found), "") << Body;
  }
}

TEST_P(ExecutorTest, AlteredCodeIsCaught) {
  const Diagnosis Found =
      altered(function("i32", "%r = sub V %a, %b"), swapOperands);
  EXPECT_EQ(Found.Kind, Verdict::Miscompile);
  EXPECT_THAT(Found.Signature, testing::StartsWith("miscompile: sub "));
  EXPECT_THAT(Found.Log, testing::ContainsRegex(
                             "Expected: <.*Actual: +<.*%a = <.*%b = <"));
}

TEST_P(ExecutorTest, AStrayStoreACrashAndALoopAreCaught) {
  const Program P = function("i32", "%r = add V %a, %b");
  auto StoreAt = [](int64_t Offset) {
    return [=](Instruction &I) {
      IRBuilder<> B(&I);
      B.CreateStore(B.getInt8(0),
                    B.CreateConstGEP1_64(B.getInt8Ty(),
                                         I.getFunction()->getArg(2), Offset));
    };
  };
  EXPECT_THAT(altered(P, StoreAt(70)).Log, HasSubstr("behind %p"));
  EXPECT_THAT(altered(P, StoreAt(-0x30000000)).Title, HasSubstr("Crash"));
  EXPECT_THAT(altered(P,
                      [](Instruction &I) {
                        BasicBlock *Block = I.getParent();
                        BasicBlock *Loop =
                            Block->splitBasicBlock(I.getIterator());
                        Loop->splitBasicBlock(I.getIterator());
                        Loop->getTerminator()->setSuccessor(0, Loop);
                      })
                  .Title,
              HasSubstr("Endless loop"));
}

TEST_P(ExecutorTest, AStoreFarPastItsFrameIsCaught) {
  for (const int64_t Offset : {2000, 5000, 70000, 3000000})
    EXPECT_EQ(altered(function("i32", "%r = add V %a, %b"),
                      [&](Instruction &I) {
                        IRBuilder<> B(&I);
                        B.CreateStore(
                            B.getInt8(1),
                            B.CreateConstGEP1_64(B.getInt8Ty(),
                                                 B.CreateAlloca(B.getInt8Ty()),
                                                 Offset),
                            /*isVolatile=*/true);
                      })
                  .Kind,
              Verdict::Miscompile)
        << Offset;
}

TEST_P(ExecutorTest, CodeThatEndsTheEmulatorIsInDoubt) {
  const Program P = function("i32", "%r = add V %a, %b");
  const char *Exit =
      P.Config.triple().isRISCV() ? "li a7, 93\necall" : "mov x8, 93\nsvc 0";
  EXPECT_EQ(whyNotJudged(altered(P,
                                 [&](Instruction &I) {
                                   IRBuilder<> B(&I);
                                   B.CreateCall(InlineAsm::get(
                                       FunctionType::get(B.getVoidTy(), false),
                                       Exit, "",
                                       /*hasSideEffects=*/true));
                                 })),
            "the emulator crashed");
}

TEST_P(ExecutorTest, ACompileThatFailsOnlyForTheRunIsInDoubt) {
  const Diagnosis Found =
      altered(function("i32", "%r = add V %a, %b"), [](Instruction &I) {
        if (I.getFunction()->getName() != "f")
          report_fatal_error("now and then");
      });
  EXPECT_TRUE(
      StringRef(whyNotJudged(Found)).starts_with(nameOf(Cause::DoesNotCompile)))
      << whyNotJudged(Found);
}

TEST_P(ExecutorTest, ARunThatIsGivenUpDoesNotCountAsExecuted) {
  Program P = function("i32", "%r = add V %a, %b");
  const bool IsRiscv = P.Config.triple().isRISCV();
  P.Config.set("mattr",
               P.Config.get("mattr").str() + (IsRiscv ? ",+xsfvcp" : ",+d128"));
  EXPECT_EQ(whyNotJudged(altered(P,
                                 [&](Instruction &I) {
                                   IRBuilder<> B(&I);
                                   B.CreateCall(InlineAsm::get(
                                       FunctionType::get(B.getVoidTy(), false),
                                       IsRiscv ? "sf.vc.i 3, 31, 31, 15"
                                               : "mrrs x10, x11, TTBR0_EL1",
                                       "", /*hasSideEffects=*/true));
                                 })),
            "instruction that the emulator may lack");
}

TEST_P(ExecutorTest, SaysWhyItDeclines) {
  LinkedToolchain Tools;
  EXPECT_EQ(whyNotJudged(judgeExecution(
                Tools, function("i32", "%r = udiv V %a, zeroinitializer"))),
            "undefined on every set of arguments");
  EXPECT_EQ(
      whyNotJudged(judgeExecution(
          Tools, function("i32", "call void @llvm.trap()\n%r = add V %a, %b"))),
      "unknown operation: trap");
  EXPECT_THAT(
      whyNotJudged(judgeExecution(LinkedToolchain({.Runner = "false"}),
                                  function("i32", "%r = add V %a, %b"))),
      HasSubstr("no emulator"));
}

TEST_P(ExecutorTest, TheDemonstrationRunsByItself) {
  const Demonstration Demo =
      altered(function("i32", "%r = sub V %a, %b"), swapOperands).Demo;
  const TemporaryFolder Folder;
  if (Demo.Source.empty())
    GTEST_SKIP() << Demo.Commands;
  ASSERT_TRUE(writeFile(Folder.Path + "/demo.ll", Demo.Source).ok() &&
              writeFile(Folder.Path + "/demo.c", Demo.Driver).ok());
  // The real llc has no fault, so the program prints what correct code does.
  for (const std::string &Qemu :
       findQemus(Flags::fromString(GetParam().Options).triple())) {
    const ProcessResult Run = must(runProgram(
        {"sh", "-ec",
         "cd \"$0\"; PATH=${1%/*}:$3:${2%/*}:$PATH\n" + Demo.Commands,
         Folder.Path, llcPath(), Qemu, linkerFolder()}));
    EXPECT_EQ(Run.Output, StringRef(Demo.Commands).rsplit('#').second.str())
        << Qemu << Run.Errors;
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, ExecutorTest,
                         testing::Values(Target{"neon", Neon, ""},
                                         Target{"sve", Sve, "vscale x "},
                                         Target{"rvv", Rvv, "vscale x "},
                                         Target{"rvv32", Rvv32, "vscale x "}),
                         [](const auto &Info) { return Info.param.Name; });

TEST(Executor, CallsTheLibrary) {
  LinkedToolchain Tools;
  for (const char *Options : {Neon, Rvv})
    for (const auto &[Type, Operation] : {std::pair("float", "frem"),
                                          {"i128", "udiv"},
                                          {"fp128", "fadd"},
                                          {"half", "fmul"},
                                          {"bfloat", "fmul"}}) {
      const Diagnosis Found = judgeExecution(
          Tools,
          programOf(formatv("define {0} @f({0} %a, {0} %b) {{\n%r = {1} {0} "
                            "%a, %b\nret {0} %r\n}",
                            Type, Operation),
                    Options));
      EXPECT_EQ(Found.Log + whyNotJudged(Found), "") << Type << Options;
    }
}

TEST(Executor, LeavesOpenWhatATargetIntrinsicDoes) {
  const LinkedToolchain Tools;
  auto Declined = [&](const char *Type, const std::string &Body,
                      const char *Options) {
    const Diagnosis Found = judgeExecution(
        Tools,
        programOf(formatv("define {0} @f(<8 x i8> %a) {{\n{1}\nret {0} %r }",
                          Type, Body),
                  Options));
    EXPECT_EQ(Found.Log, "") << Body;
    return whyNotJudged(Found);
  };
  const std::string Least =
      "call i32 @llvm.aarch64.neon.sminv.i32.v8i8(<8 x i8> %a)";
  EXPECT_EQ(Declined("i32", "%r = " + Least, Neon),
            nameOf(Cause::NothingSpecified));
  EXPECT_EQ(Declined("i8", "%x = " + Least + "\n%r = trunc i32 %x to i8", Neon),
            "");
  // An eighth of a register need hold no element but a byte.
  EXPECT_EQ(Declined("i64",
                     "%r = call i64 @llvm.riscv.vsetvlimax.i64(i64 1, i64 5)",
                     Rvv),
            nameOf(Cause::AlwaysUndefined));
  EXPECT_EQ(Declined("i64",
                     "%r = call i64 @llvm.riscv.vsetvlimax.i64(i64 0, i64 5)",
                     Rvv),
            "");
}

TEST(Executor, TheLengthBoundsACallOnFixedVectors) {
  // LLVM 19 has the call without a mask.
  const bool HasMask = Intrinsic::getBaseName(
                           compat::findIntrinsic("llvm.riscv.seg2.store.mask"))
                           .ends_with("mask");
  auto Declined = [&](unsigned Length) {
    return whyNotJudged(judgeExecution(
        LinkedToolchain(),
        programOf(
            formatv("define void @f(<8 x i8> %a, ptr %p, <8 x i1> %m) {{\n"
                    "call void @llvm.riscv.seg2.store{0}.v8i8.p0.i64(<8 x "
                    "i8> %a, "
                    "<8 x i8> %a, ptr %p, {1}i64 {2})\nret void }",
                    HasMask ? ".mask" : "", HasMask ? "<8 x i1> %m, " : "",
                    Length),
            Rvv)));
  };
  EXPECT_EQ(Declined(7), "");
  EXPECT_EQ(Declined(24), nameOf(Cause::AlwaysUndefined));
  EXPECT_EQ(
      whyNotJudged(judgeExecution(
          LinkedToolchain(),
          programOf(
              formatv("define {0} @f(ptr %p, <8 x i1> %m) {{\n"
                      "%r = call {0} @llvm.riscv.seg2.load{1}.v8i8.p0.i64(ptr "
                      "%p, {2}i64 0)\nret {0} %r }",
                      "{ <8 x i8>, <8 x i8> }", HasMask ? ".mask" : "",
                      HasMask ? "<8 x i1> %m, " : ""),
              Rvv))),
      nameOf(Cause::NothingSpecified));
}

TEST(Executor, LoadsAndStoresRegisterTuples) {
  if (!compat::findIntrinsic("llvm.riscv.tuple.insert"))
    GTEST_SKIP() << "this LLVM has no tuples";
  for (const char *Bytes : {"2", "16"}) {
    const Diagnosis Found = judgeExecution(
        LinkedToolchain(),
        programOf(
            formatv(
                "define {0} @f(ptr %p, ptr %q, {0} %a) {{\n%r = load {0}, ptr "
                "%p, align 1\n"
                "store {0} %a, ptr %q, align 1\nret {0} %r }",
                formatv(
                    "target(\"riscv.vector.tuple\", <vscale x {0} x i8>, 3)",
                    Bytes)
                    .str()),
            Rvv));
    EXPECT_EQ(Found.Log + whyNotJudged(Found), "") << Bytes;
  }
}

TEST(Executor, KnowsPointersAndDivisionOn32Bits) {
  const Diagnosis Found = judgeExecution(LinkedToolchain(), programOf(R"(
define <2 x i64> @f(<2 x ptr> %p, ptr %out, i64 %a, i64 %b) {
  %next = getelementptr i8, <2 x ptr> %p, i32 4
  store <2 x ptr> %next, ptr %out
  %wide = ptrtoint <2 x ptr> %next to <2 x i64>
  %rest = srem i64 %a, %b
  %r = insertelement <2 x i64> %wide, i64 %rest, i32 0
  ret <2 x i64> %r
})",
                                                                      Rvv32));
  EXPECT_EQ(Found.Log + whyNotJudged(Found), "");
}

TEST_P(ExecutorTest, AWrongResultThatIsTheHarnesssFaultIsNotJudged) {
  // Only the first harness is broken, so one that is compiled in another way is
  // right.
  const Shared<bool> WasBroken;
  const Diagnosis Found = judgeExecution(
      LinkedToolchain({{.Hooks = faultyPass([&](Function &F) {
                          if (F.getName() == Harness::EntryName &&
                              !std::exchange(*WasBroken, true))
                            for (Instruction &I : instructions(F))
                              if (auto *Call = dyn_cast<CallInst>(&I);
                                  Call && Call->arg_size() >= 2)
                                swapOperands(I);
                        })}}),
      function("i32", "%r = sub V %a, %b"));
  EXPECT_EQ(Found.outcome(), Outcome::NotJudged);
  EXPECT_EQ(whyNotJudged(Found), nameOf(Cause::HarnessAtFault));
}

} // namespace
} // namespace lanefuzz
