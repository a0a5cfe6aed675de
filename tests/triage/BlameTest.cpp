#include "triage/blame/Blamer.h"

#include "oracles/Judge.h"
#include "support/Pattern.h"
#include "tests/Faults.h"
#include "tests/Fixtures.h"
#include "triage/blame/NodeIr.h"
#include "triage/blame/StepChecks.h"

#include "llvm/CodeGen/SelectionDAG.h"

using namespace llvm;

namespace lanefuzz {
namespace {

constexpr const char *Difference =
    R"(define <4 x i32> @f(<4 x i32> %a, <4 x i32> %b) {
  %r = sub <4 x i32> %a, %b
  ret <4 x i32> %r })";

Blame blameWith(const PipelineHooks &Fault) {
  const LinkedToolchain Tools({{.Hooks = Fault}});
  const Program P = programOf(Difference);
  const Failure Seen = {P.clone(), judgeExecution(Tools, P)};
  EXPECT_EQ(Seen.Found.Kind, Verdict::Miscompile);
  return findBlame(Seen, Tools);
}

TEST(Blame, ShowsTheNodesOfTheCombineThatChangesTheValue) {
  const Blame Fault = blameWith({.BeforeCombine = [](SelectionDAG &Dag) {
    const auto Old = find_if(Dag.allnodes(), [](const SDNode &Each) {
      return Each.getOpcode() == ISD::SUB;
    });
    if (Old != Dag.allnodes_end())
      Dag.ReplaceAllUsesWith(
          SDValue(&*Old, 0),
          Dag.getNode(ISD::XOR, SDLoc(&*Old), Old->getValueType(0),
                      Old->getOperand(0), Old->getOperand(1)));
  }});
  EXPECT_EQ(Fault.In, Stage::Combine);
  EXPECT_EQ(Fault.Sureness, Confidence::Certain);
  EXPECT_THAT(Fault.Node, HasSubstr("v4i32 = sub"));
  EXPECT_THAT(Fault.After, HasSubstr("v4i32 = xor"));
}

TEST(Blame, FindsTheStepsOfRightCodeToKeepTheirValues) {
  const LinkedToolchain Tools;
  for (const char *Options : {Neon, Rvv, "-mtriple=aarch64_be-linux-gnu",
                              "-mtriple=riscv64-linux-gnu"})
    for (const char *Type : {"<3 x i8>", "<16 x i16>", "<1 x i64>", "i128"}) {
      const Program P =
          programOf(formatv(R"(define void @f({0} %a, ptr %p) {{
        %b = load {0}, ptr %p
        %m = mul {0} %a, %b
        %c = icmp slt {0} %m, %b
        %x = xor {0} %m, %a
        %s = select {1} %c, {0} %x, {0} %a
        store {0} %s, ptr %p
        ret void })",
                            Type, replaceAll(Type, R"(i\d+)", "i1")),
                    Options);
      const auto One = must(Subject::of(P, *P.module().begin(), 128));
      auto Trace = DagTrace::parse(
          Tools.Tested.compile(One->P.toInput(), {.Trace = true}).Output);
      const auto Call =
          Tools.Emulators.replay(*One, Tools.Tested, {.Bits = 128, .Set = 3});
      ASSERT_TRUE(Trace && Call);
      // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
      for (const StepCheck &Each :
           checkSteps(*Trace, *One->Calls, Call->first, Call->second))
        EXPECT_NE(Each.Effect, StepEffect::Changes)
            << Options << Type << Each.Detail;
    }
}

std::optional<DagTrace> traceOf(const Program &P) {
  return DagTrace::parse(
      LinkedToolchain().Tested.compile(P.toInput(), {.Trace = true}).Output);
}

TEST(Blame, ReadsNoTraceThatWasTornWhileItGrew) {
  const DagTrace Whole = traceOf(programOf(Difference)).value_or(DagTrace());
  ASSERT_TRUE(Whole.IsWhole);
  DagTrace LostTerm = Whole, LostStep = Whole;
  LostTerm.Terms[1] = {};
  LostStep.Steps.push_back({DagTrace::Relation::Same});
  EXPECT_FALSE(DagTrace::parse(LostTerm.serialize()));
  EXPECT_FALSE(DagTrace::parse(LostStep.serialize()));
}

TEST(Blame, KnowsATraceThatWasCutShort) {
  std::string Text = "define i32 @f(i32 %v0) {\n";
  // Each block has a step for its start.
  constexpr unsigned Blocks = 3100;
  for (const unsigned Index : seq(Blocks))
    Text += formatv("%v{1} = mul i32 %v{0}, %v0\nbr label %b{0}\nb{0}:\n",
                    Index, Index + 1);
  const Program P = programOf(Text + formatv("ret i32 %v{0} }", Blocks).str(),
                              "-mtriple=riscv64-linux-gnu -O0");
  const DagTrace Trace = traceOf(P).value_or(DagTrace());
  EXPECT_FALSE(Trace.Steps.empty());
  EXPECT_FALSE(Trace.IsWhole);
}

TEST(Blame, GivesNoMeaningToANodeThatLacksItsNamedType) {
  LLVMContext Context;
  Type *Int = Type::getInt32Ty(Context);
  for (const auto &[Name, Operand] :
       {std::pair("sign_extend_inreg", Int),
        {"fp_to_sint_sat", Type::getFloatTy(Context)},
        {"fp_to_uint_sat", Type::getFloatTy(Context)}}) {
    NodeForm Node = {.Name = Name, .Ty = Int, .Operands = {Operand}};
    Module Without("", Context), With("", Context);
    EXPECT_FALSE(writeAsIr(Node, Without)) << Name;
    Node.NamedType = Type::getInt8Ty(Context);
    EXPECT_TRUE(writeAsIr(Node, With)) << Name;
  }
}

TEST(Blame, NamesNoStepOfTheDagForWrongIr) {
  EXPECT_NE(blameWith(faultyPass([](Function &F) {
              if (F.getName() != Harness::EntryName)
                F.front().front().getOperandUse(0).swap(
                    F.front().front().getOperandUse(1));
            })).In,
            Stage::Combine);
}

} // namespace
} // namespace lanefuzz
