#include "cli/Output.h"
#include "fuzzers/aim/Approach.h"
#include "fuzzers/aim/Focusing.h"
#include "fuzzers/aim/Mentions.h"
#include "fuzzers/aim/Reading.h"
#include "fuzzers/campaign/Job.h"
#include "ir/OperationNames.h"
#include "tests/fuzzers/FakeCampaign.h"
#include "triage/blame/CallOrder.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace lanefuzz {
namespace {

const std::string Source = R"(static int Limit = 3;

static bool isNarrow(SDValue V) {
  return V.getOpcode() == ISD::TRUNCATE;
}

static SDValue foldProduct(SDNode *N) {
  if (N->getOperand(1).getOpcode() == ISD::FDIV) {
    return other(N);
  }
  // A comment.
  if (!isNarrow(N->getOperand(0)) ||
      N->getOperand(1).getOpcode() != ISD::CTPOP)
    return SDValue();
  SDValue Source = N->getOperand(0);
  return DAG.getNode(ISD::XOR, Source);
}

SDValue Lowering::combine(SDNode *N) const {
  switch (N->getOpcode()) {
  case ISD::ADD:
    return foldSum(N);
  case ISD::MUL:
  case RISCVISD::UDIV_VL:
    return foldProduct(N);
  }
}

Lowering::Lowering() {
  setUp();
}
)";

/// Each line has one edge, of its own number.
absl::StatusOr<CountedSource> counted(StringRef Path) {
  if (Path != "lib/Lowering.cpp")
    return failure("unknown");
  CountedSource Result = {Source};
  for (const unsigned Line : seq(1U, 32U))
    Result.Edges[Line] = {Line};
  return Result;
}

Focus focusOf(const std::string &Hunks,
              const std::string &Path = "lib/Lowering.cpp") {
  return focusOn(must(Patch::parse("+++ b/" + Path + "\n" + Hunks)), counted);
}

std::vector<unsigned> linesOf(const Focus &Found) {
  std::vector<unsigned> Numbers;
  Numbers.reserve(Found.Lines.size());
  for (const Focus::SourceLine &Each : Found.Lines)
    Numbers.push_back(Each.Number);
  return Numbers;
}

const std::string Addition = "@@ -900,2 +900,4 @@\n"
                             "     return SDValue();\n"
                             "+  // Not there.\n"
                             "+  SDValue Source = N->getOperand(0);\n"
                             "   return DAG.getNode(ISD::XOR, Source);\n";

TEST(Focus, PlacesAHunkByItsText) {
  EXPECT_THAT(linesOf(focusOf(Addition)), ElementsAre(15));
}

TEST(Focus, ACutCountsAsTheNextLineOfCode) {
  EXPECT_THAT(linesOf(focusOf("@@ -10,4 +10,2 @@\n   }\n-  if (Odd)\n"
                              "-    return SDValue();\n   // A comment.\n")),
              ElementsAre(12));
  EXPECT_THAT(linesOf(focusOf("@@ -15 +14,0 @@\n-  check();\n")),
              ElementsAre(15));
}

TEST(Focus, SaysWhyItCannotTell) {
  const Focus Missing = focusOf("@@ -14,0 +15 @@\n+  neverApplied();\n");
  EXPECT_THAT(Missing.Untold, ElementsAre(HasSubstr("does not have these")));
  EXPECT_EQ(Missing.UntoldLines, 1U);
  EXPECT_FALSE(Missing.IsLocal);
  EXPECT_THAT(focusOf(Addition, "lib/Patterns.td").Untold,
              ElementsAre("lib/Patterns.td: unknown"));
  EXPECT_THAT(focusOf(Addition, "llvm/test/CodeGen/a.txt").Untold, IsEmpty());
}

TEST(Approach, FollowsCallersAndHelpersButNoOtherBranch) {
  const Approach Way = approachTo({15}, Source);
  EXPECT_LT(Way.Distances.at(16), Way.Distances.at(25));
  EXPECT_LT(Way.Distances.at(13), Way.Distances.at(4));
  for (const unsigned Elsewhere : {9, 21, 22, 30})
    EXPECT_FALSE(Way.Distances.contains(Elsewhere)) << Elsewhere;
  EXPECT_THAT(
      operationsIn(Way.Conditions, allOperationNames()),
      testing::UnorderedElementsAre("trunc", "llvm.ctpop", "mul", "udiv"));
}

TEST(Approach, ASettingMayAffectAnyCompile) {
  EXPECT_TRUE(approachTo({4, 15}, Source).IsLocal);
  EXPECT_FALSE(approachTo({1, 15}, Source).IsLocal);
  EXPECT_FALSE(approachTo({30}, Source).IsLocal);
}

std::vector<std::string> namesAt(const Reading &Read, unsigned Distance) {
  std::vector<std::string> Names;
  for (const Watch &Each : Read.Watches)
    if (Each.Distance == Distance)
      Names.push_back(Each.Name);
  return Names;
}

TEST(Reading, NamesComeFromChangedLinesAndTheirCase) {
  const Patch Change =
      must(Patch::parse(R"(+++ b/llvm/lib/Target/AArch64/Lowering.cpp
@@ -7,9 +7,11 @@ SDValue Lowering::lowerAll(SDValue Op) {
   case ISD::MUL:
     return lowerMul(Op);
   case ISD::CTPOP:
+    if (isWide(Op))
+      return split(Op);
     return Op;
   }
 }
 
 static SDValue lowerNext(SDValue Op) {
   return DAG.getNode(ISD::FADD, Op);
+++ b/llvm/lib/Target/AArch64/Lowering.h
@@ -3,0 +4,1 @@
+  SDValue split(SDValue Op) const;
+++ b/llvm/lib/Target/AArch64/Costs.cpp
@@ -3,0 +4,1 @@
+static unsigned Limit = 4;
)"));
  const Reading Read = readChanges(changesOf(Change, ""));
  EXPECT_THAT(namesAt(Read, 0),
              testing::ElementsAre("Lowering::lowerAll",
                                   "a table or a setting in Costs.cpp"));
  EXPECT_THAT(Read.Watches.front().Marks, testing::ElementsAre("ctpop"));
}

TEST(Reading, APatternGivesItsNodesItsInstructionAndItsTree) {
  const Patch Change =
      must(Patch::parse(R"(+++ b/llvm/lib/Target/AArch64/Info.td
@@ -7,0 +8,3 @@
+def AArch64thing : SDNode<"AArch64ISD::THING", SDTIntUnaryOp>;
+def : Pat<(v4i32 (xor (mul V128:$Rn, V128:$Rn), (i32 7))),
+          (MLAv4i32 V128:$Rn, (IMPLICIT_DEF))>;
)"));
  const Reading Read = readChanges(changesOf(Change, ""));
  ASSERT_EQ(namesAt(Read, 0).size(), 1U);
  const Watch &Seen = Read.Watches.front();
  EXPECT_THAT(Seen.Instructions, testing::ElementsAre("mlav4i32"));
  EXPECT_THAT(Seen.Roots, testing::ElementsAre("xor"));
  EXPECT_THAT(Seen.Nodes, testing::ElementsAre("mul"));
  EXPECT_EQ(Seen.Type, "v4i32");
  const Sketch::Term Tree = Read.Sketches.at(0).Whole.value_or(Sketch::Term());
  ASSERT_EQ(Tree.Operands.size(), 2U);
  EXPECT_THAT(Tree.Operands[0].Names, testing::ElementsAre("mul"));
  EXPECT_EQ(Tree.Operands[0].Operands.at(1).Argument, "Rn");
  EXPECT_EQ(Tree.Operands[1].Number, 7);
}

TEST(Reading, AHunkGivesItsFunctionItsNodesAndItsShape) {
  const Patch Change =
      must(Patch::parse(R"(+++ b/llvm/lib/Target/AArch64/Lowering.cpp
@@ -7,0 +8,8 @@
+static SDValue foldShiftedProduct(SDNode *N) {
+  if (N->getOpcode() != ISD::SRL || N->getValueType(0) != MVT::v4i32)
+    return SDValue();
+  SDValue Product = N->getOperand(0);
+  if (Product.getOpcode() != ISD::MUL || amountOf(N) != 16)
+    return SDValue();
+  return DAG.getNode(AArch64ISD::UMULL, Product);
+}
)"));
  const Reading Read = readChanges(changesOf(Change, ""));
  EXPECT_THAT(namesAt(Read, 0), testing::ElementsAre("foldShiftedProduct"));
  EXPECT_FALSE(Read.Watches.front().canBeSeen());
  EXPECT_THAT(
      namesAt(Read, NamedDistance),
      testing::ElementsAre("ISD::SRL", "ISD::MUL", "AArch64ISD::UMULL"));
  const std::vector<Sketch> &Shapes = Read.Sketches;
  ASSERT_EQ(Shapes.size(), 1U);
  EXPECT_THAT(map_to_vector(
                  Shapes[0].Steps,
                  [](const Sketch::Step &Each) { return Each.Names.front(); }),
              testing::ElementsAre("lshr", "mul"));
  EXPECT_THAT(Shapes[0].Widths, testing::ElementsAre(32));
  EXPECT_THAT(Shapes[0].Numbers, testing::ElementsAre(16));
}

TEST(Reading, LookingIntoAValueIsNoEdit) {
  EXPECT_FALSE(editsCode("return Op.getNode()->hasOneUse();"));
  EXPECT_TRUE(editsCode("Sum = DAG.getNode(ISD::ADD, DL, VT, X, Y);"));
  EXPECT_TRUE(editsCode("CurDAG->SelectNodeTo(N, Opcode, VT, Operands);"));
}

/// The changed line runs for a division of 16-bit elements.
class FocusedJobTest : public FakeCampaign {
protected:
  FocusedJobTest() {
    Options.Change = {.Edges = {{Division, {0, true}}},
                      .Lines = {{"Lowering.cpp", 1, "", {Division}}}};
    Options.Sources =
        scheduleFor({.At = Wishes::Aim::PatchByEdges,
                     .ExecutionShare = 0,
                     .Without = {SourceKind::LibFuzzer, SourceKind::Tests,
                                 SourceKind::Vectorizers}});
  }

  void fuzz(unsigned Runs) {
    Options.Runs = State->Started + Runs;
    runJob(context(), FastTools, CleanTools);
  }

  static constexpr uint32_t Division = Instruction::UDiv * 256 + 16;
};

TEST_F(FocusedJobTest, MostMutantsStayNearTheChange) {
  store(programWith("udiv", "<4 x i16>"));
  unsigned Dividing = 0;
  Fast.Fault = [&](StringRef Text, const CompileOptions &) {
    Dividing += Text.contains("udiv");
    return "";
  };
  fuzz(300);
  EXPECT_TRUE(Options.focus().Lines.front().isIn(State->Reached));
  EXPECT_GT(Dividing, Fast.Compiles / 2);
}

TEST_F(FocusedJobTest, AFailureThatEntersNoChangedFunctionIsLeftOut) {
  failEverywhereOn("udiv", fatalError("no division"));
  store(programWith("udiv", "<4 x i32>"));
  fuzz(1);
  EXPECT_THAT(Store.findings(), IsEmpty());
  EXPECT_EQ(State->Unrelated, 1U);
  EXPECT_FALSE(Options.focus().Lines.front().isIn(State->Reached));

  store(programWith("udiv", "<4 x i16>"));
  fuzz(2);
  EXPECT_EQ(Store.findings().size(), 1U);
}

} // namespace
} // namespace lanefuzz
