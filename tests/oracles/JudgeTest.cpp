// Each oracle, on a fault of our own.

#include "tests/Fixtures.h"

#include "oracles/Excuse.h"
#include "support/Shared.h"
#include "tests/Faults.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

#include <csignal>

using namespace llvm;

namespace lanefuzz {
namespace {

const char *const Loads = R"(
define <4 x i32> @f(ptr %p) {
  %r = load <4 x i32>, ptr %p
  ret <4 x i32> %r
})";

Diagnosis judgeWith(const PipelineHooks &Hooks, const std::string &Ir = Loads,
                    absl::Duration CpuTime = absl::Seconds(5)) {
  return judgeCompile(LinkedToolchain({{{CpuTime, /*Megabytes=*/64}, Hooks}}),
                      inputOf(Ir));
}

unsigned recurse(unsigned Depth) {
  return Depth == UINT_MAX ? 0 : recurse(Depth + 1) + Depth;
}

TEST(Judge, NamesEachWayToDie) {
  const std::pair<void (*)(Function &), const char *> Faults[] = {
      {[](Function &) {}, "ok"},
      {[](Function &) { report_fatal_error("out of luck"); }, "fatal-error"},
      {[](Function &) {
         report_fatal_error(
             "Do not know how to split this operator's operand!");
       },
       "legalizer-abort"},
      {[](Function &) {
         report_fatal_error("Cannot select: t5: v4i32 = abdu t1, t2");
       },
       "cannot-select"},
      {[](Function &) { report_fatal_error("Found 1 machine code errors."); },
       "verifier"},
      {[](Function &) {
         report_fatal_error("unable to legalize instruction: G_ADD");
       },
       "unsupported"},
      {[](Function &) { llvm_unreachable_internal("no way", "File.cpp", 1); },
       "assertion"},
      {[](Function &) { raise(SIGSEGV); }, "crash"},
      {[](Function &) { recurse(0); }, "crash"},
      {[](Function &) {
         for (std::vector<std::string> Hoard;;)
           Hoard.emplace_back(Megabyte, 'x');
       },
       "out-of-memory"},
  };
  for (const auto &[Fault, Expected] : Faults) {
    const Diagnosis Found = judgeWith(faultyPass(Fault));
    EXPECT_EQ(nameOf(Found.Kind), Expected) << Found.Log;
  }
}

TEST(Judge, GoesOnAfterADeath) {
  LinkedToolchain Tools({{.Hooks = faultyPass([](Function &F) {
                            if (F.getName() == "bad")
                              abort();
                          })}});
  EXPECT_EQ(
      judgeCompile(Tools, inputOf("define void @bad() { ret void }")).Kind,
      Verdict::Crash);
  EXPECT_EQ(judgeCompile(Tools, inputOf(Loads)).Kind, Verdict::Ok);
}

void spin(double Seconds) {
  for (const clock_t Start = clock();
       static_cast<double>(clock() - Start) < Seconds * CLOCKS_PER_SEC;)
    ;
}

TEST(Judge, SlowIsNotHung) {
  const absl::Duration Limit = absl::Milliseconds(100);
  EXPECT_EQ(
      judgeWith(faultyPass([](Function &) { spin(0.3); }), Loads, Limit).Kind,
      Verdict::Ok);
  EXPECT_EQ(
      judgeWith(faultyPass([](Function &) { usleep(2500000); }), Loads, Limit)
          .Kind,
      Verdict::Ok);
  EXPECT_EQ(
      judgeWith(faultyPass([](Function &) { spin(1e9); }), Loads, Limit).Title,
      "Does not terminate in Faulty pass");
}

SDNode *loadIn(SelectionDAG &Dag) {
  return &*find_if(Dag.allnodes(), [](const SDNode &Node) {
    return Node.getOpcode() == ISD::LOAD;
  });
}

TEST(Judge, NamesTheCycleOfALoop) {
  const Diagnosis Found = judgeWith({.BeforeCombine = [](SelectionDAG &Dag) {
    const SDValue Loaded(loadIn(Dag), 0);
    for (;;) {
      const SDValue Product =
          Dag.getNode(ISD::MUL, SDLoc(), MVT::v4i32, Loaded, Loaded);
      Dag.RemoveDeadNode(
          Dag.getNode(ISD::ADD, SDLoc(), MVT::v4i32, Product, Loaded)
              .getNode());
    }
  }});
  EXPECT_EQ(Found.Kind, Verdict::Hang);
  EXPECT_EQ(Found.Title, "Infinite loop in DAG combining: add -> mul");
}

TEST(Judge, NamesTheInstructionsOfALoopInAMachinePass) {
  const Diagnosis Found = judgeWith(
      {.BeforeCombine =
           [](SelectionDAG &Dag) {
             MachineBasicBlock &Block = Dag.getMachineFunction().front();
             for (;;)
               for (const unsigned Opcode :
                    {TargetOpcode::G_MUL, TargetOpcode::G_ADD})
                 BuildMI(&Block, DebugLoc(),
                         Dag.getSubtarget().getInstrInfo()->get(Opcode))
                     ->eraseFromParent();
           }},
      Loads, absl::Milliseconds(100));
  EXPECT_EQ(Found.Kind, Verdict::Hang);
  EXPECT_THAT(Found.Title, testing::EndsWith(": G_ADD -> G_MUL"));
}

/// Makes a node that needs the chain of the load, from its result \p Result.
template <unsigned Result> void joinChains(SelectionDAG &Dag) {
  Dag.getNode(ISD::TokenFactor, SDLoc(), MVT::Other,
              {Dag.getRoot(), Dag.getEntryNode(), SDValue(loadIn(Dag), Result),
               Dag.getRoot()});
}

TEST(Judge, TheProbeSeesAWrongResultNumber) {
  const Diagnosis Found = judgeWith({.BeforeCombine = joinChains<0>});
  EXPECT_EQ(Found.Kind, Verdict::ResultNumber);
  EXPECT_TRUE(Found.ProbeOnly);
  EXPECT_THAT(Found.Title, HasSubstr("TokenFactor uses result 0 of load"));
  EXPECT_EQ(judgeWith({.BeforeCombine = joinChains<1>}).Kind, Verdict::Ok);
}

TEST(Judge, AFailureOutranksWhatOnlyTheProbeSaw) {
  EXPECT_EQ(judgeWith({.BeforeCombine =
                           [](SelectionDAG &Dag) {
                             joinChains<0>(Dag);
                             report_fatal_error("out of luck");
                           }})
                .Kind,
            Verdict::FatalError);
}

TEST(Judge, AWrongResultOfAnOverloadThatNoTestCallsIsExcused) {
  auto ExcusesFor = [](const std::string &Type, const std::string &Suffix) {
    return findExcuses(
        LinkedToolchain(),
        programOf(
            formatv("define {0} @f({0} %a) {{\n%r = call {0} "
                    "@llvm.aarch64.neon.pmul.{1}({0} %a, {0} %a)\nret {0} %r }",
                    Type, Suffix)),
        {.Kind = Verdict::Miscompile});
  };
  EXPECT_EQ(ExcusesFor("<8 x i8>", "v8i8").size(), 0U);
  EXPECT_EQ(ExcusesFor("<2 x i64>", "v2i64").size(), 1U);
}

TEST(Judge, MisuseIsNoFinding) {
  // LLVM gets through some of these by luck, so the fault makes sure that it
  // fails.
  LinkedToolchain Tools({{.Hooks = faultyPass([](Function &F) {
                            if (any_of(F.args(), [](const Argument &Each) {
                                  return Each.getName() == "unlucky";
                                }))
                              report_fatal_error("out of luck");
                          })}});
  EXPECT_TRUE(
      judgeCompile(Tools, inputOf("define void @f(i8 %unlucky) { ret void }"))
          .isFinding());
  for (
      const char *Ir :
      {R"(define <vscale x 2 x i64> @f(<vscale x 2 x i64> %a) {
                ret <vscale x 2 x i64> %a })",
       R"(define ptr @f(ptr %p, i8 %unlucky) {
                %r = getelementptr <vscale x 4 x float>, ptr %p, i64 1
                ret ptr %r })",
       R"(define <2 x i8> @f(<2 x i8> %a, i8 %unlucky) {
                %r = call <2 x i8> @llvm.vector.extract.v2i8.v2i8(<2 x i8> %a, i64 4294967296)
                ret <2 x i8> %r })",
       R"(define void @f(i8 %unlucky) {
                %r = alloca <vscale x 4 x float>
                ret void })",
       R"(define <2 x i32> @f(<2 x i32> %a, <8 x i8> %b) {
                %r = call <2 x i32> @llvm.aarch64.neon.udot.v2i32.v8i8(<2 x i32> %a, <8 x i8> %b, <8 x i8> %b)
                ret <2 x i32> %r })",
       R"(define <2 x i8> @f(<2 x i8> %a, <2 x i1> %m, i32 %n, i8 %unlucky) {
                %r = call <2 x i8> @llvm.vp.bswap.v2i8(<2 x i8> %a, <2 x i1> %m, i32 %n)
                ret <2 x i8> %r })",
       R"(define <2 x i8> @f(<2 x i8> %a, i1 %flag, <2 x i1> %m, i32 %n, i8 %unlucky) {
                %r = call <2 x i8> @llvm.vp.abs.v2i8(<2 x i8> %a, i1 %flag, <2 x i1> %m, i32 %n)
                ret <2 x i8> %r })",
       R"(define <4 x i16> @f(<4 x i16> %a, <4 x i32> %b, i8 %unlucky) {
                %x = call <4 x i16> @llvm.aarch64.neon.uaddlv.v4i16.v4i32(<4 x i32> %b)
                %r = call <4 x i16> @llvm.aarch64.neon.shsub.v4i16(<4 x i16> %a, <4 x i16> %x)
                ret <4 x i16> %r })"})
    // Newer versions of LLVM refuse to read some of them.
    EXPECT_EQ(judgeCompile(Tools, inputOf(Ir)).Kind,
              readInput(Tools, inputOf(Ir)).ok() ? Verdict::Unsupported
                                                 : Verdict::Invalid)
        << Ir;
  // Only GlobalISel splits this call, and the logarithm makes it fall back.
  EXPECT_EQ(
      judgeCompile(
          Tools,
          inputOf(
              R"(define <16 x i16> @f(<16 x i16> %a, <2 x bfloat> %b, i8 %unlucky) {
    %r = call <16 x i16> @llvm.aarch64.neon.uqadd.v16i16(<16 x i16> %a, <16 x i16> %a)
    %x = call <2 x bfloat> @llvm.log.v2bf16(<2 x bfloat> %b)
    ret <16 x i16> %r
  })",
              std::string(Neon) + " -global-isel -global-isel-abort=0"))
          .Kind,
      Verdict::Unsupported);
  EXPECT_EQ(judgeCompile(Tools, inputOf("define i32 @f() { ret void }")).Kind,
            Verdict::Invalid);
}

} // namespace
} // namespace lanefuzz
