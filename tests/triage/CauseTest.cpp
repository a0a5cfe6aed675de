#include "triage/Cause.h"
#include "execution/Harness.h"
#include "tests/Faults.h"
#include "tests/Fixtures.h"
#include "triage/Title.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace lanefuzz {
namespace {

Program binary(const char *Opcode, const char *Type) {
  return programOf(formatv("define {1} @f({1} %a, {1} %b) {{\n%r = {0} {1} %a, "
                           "%b\nret {1} %r\n}",
                           Opcode, Type));
}

/// A compiler that inverts the first operand of arithmetic, if it \p Fits.
ToolchainOptions inverting(bool (*Fits)(const Value *)) {
  return {{.Hooks = faultyPass([=](Function &F) {
             if (F.getName() == Harness::EntryName)
               return;
             for (Instruction &I : instructions(F))
               if (isa<BinaryOperator>(I) && Fits(I.getOperand(0)))
                 I.setOperand(0, IRBuilder<>(&I).CreateNot(I.getOperand(0)));
           })}};
}

std::string causeOfWrong(const Program &P, const Toolchain &Tools) {
  EXPECT_EQ(judgeExecution(Tools, P).Kind, Verdict::Miscompile);
  return findCause(P, Verdict::Miscompile, Tools);
}

TEST(Cause, OpcodesOfOneFamilyShareIt) {
  const LinkedToolchain Tools;
  auto Cause = [&](const char *Opcode, const char *Type) {
    return findCause(binary(Opcode, Type), Verdict::Crash, Tools);
  };
  EXPECT_EQ(Cause("sdiv", "<4 x i8>"), Cause("udiv", "<4 x i32>"));
  EXPECT_NE(Cause("sdiv", "<4 x i8>"), Cause("sdiv", "<4 x i7>"));
  EXPECT_NE(Cause("sdiv", "<4 x i8>"), Cause("mul", "<4 x i8>"));
}

TEST(Cause, OperationsThatAreWrongOnlyOnAPassedLaneShareIt) {
  const LinkedToolchain Tools(
      inverting([](const Value *V) { return isa<Argument>(V); }));
  EXPECT_EQ(causeOfWrong(binary("sub", "<1 x i8>"), Tools),
            causeOfWrong(binary("mul", "<1 x i16>"), Tools));
  EXPECT_NE(causeOfWrong(binary("sub", "<4 x i8>"), Tools),
            causeOfWrong(binary("mul", "<4 x i8>"), Tools));
}

TEST(Cause, OperationsThatAreWrongOnAnyLaneDoNot) {
  const LinkedToolchain Tools(inverting([](const Value *) { return true; }));
  EXPECT_NE(causeOfWrong(binary("sub", "<1 x i8>"), Tools),
            causeOfWrong(binary("mul", "<1 x i8>"), Tools));
}

TEST(Cause, OperationsOnAnArgumentThatArrivesWrongShareIt) {
  const LinkedToolchain Tools({{.Hooks = faultyPass([](Function &F) {
                                  if (F.getName() == Harness::EntryName ||
                                      F.arg_size() < 2 ||
                                      !F.getArg(1)->getType()->isVectorTy())
                                    return;
                                  F.getArg(1)->replaceAllUsesWith(F.getArg(0));
                                })}});
  auto Cause = [&](const char *Opcode) {
    const Program P = binary(Opcode, "<4 x i32>");
    const std::optional<Program> Lone =
        findLoneFailure({P.clone(), judgeExecution(Tools, P)}, Tools);
    return causeOfWrong(Lone ? *Lone : P, Tools);
  };
  EXPECT_EQ(Cause("sub"), Cause("mul"));
}

TEST(Cause, WhatFollowsAWrongCastToAScalableMaskDoesNotMatter) {
  const LinkedToolchain Tools;
  auto Cause = [&](const char *Use) {
    return findCause(
        programOf(formatv(R"(define void @f(<vscale x 2 x i64> %a) {{
          %m = bitcast <vscale x 2 x i64> %a to <vscale x 128 x i1>
          %r = {0}
          ret void })",
                          Use),
                  Sve),
        Verdict::Miscompile, Tools);
  };
  EXPECT_EQ(Cause("zext <vscale x 128 x i1> %m to <vscale x 128 x i8>"),
            Cause("extractelement <vscale x 128 x i1> %m, i64 20"));
}

TEST(Cause, MaskedAccessesToBitsShareIt) {
  const LinkedToolchain Tools;
  auto Cause = [&](const char *Name, const char *Address, const char *Element) {
    return findCause(
        programOf(formatv(
            R"(define void @f(<4 x {2}> %a, {1} %p, <4 x i1> %m, i32 %n) {{
          call void @llvm.vp.{0}(<4 x {2}> %a, {1} %p, <4 x i1> %m, i32 %n)
          ret void })",
            Name, Address, Element)),
        Verdict::Crash, Tools);
  };
  EXPECT_EQ(Cause("store", "ptr", "i1"), Cause("scatter", "<4 x ptr>", "i1"));
  EXPECT_NE(Cause("store", "ptr", "i8"), Cause("scatter", "<4 x ptr>", "i8"));
}

TEST(Subject, IsThePointersThatAreMovedAndNotTheirMask) {
  EXPECT_EQ(
      describeSubject(programOf(
          R"(define <2 x ptr> @f(<2 x ptr> %a, <2 x ptr> %b, <2 x i1> %m) {
    %r = select <2 x i1> %m, <2 x ptr> %a, <2 x ptr> %b
    ret <2 x ptr> %r })")),
      "select on <2 x ptr> (AArch64)");
}

TEST(Title, NamesTheAttributesAndModesThatAReductionKept) {
  const Failure Small = {
      programOf(R"(define i8 @f(i8 %a) minsize "frame-pointer"="all" {
        %r = mul i8 %a, %a
        ret i8 %r })",
                std::string(Neon) + " -force-streaming-compatible"),
      {.Kind = Verdict::Crash, .Title = "Crash"}};
  EXPECT_EQ(titleOf(Small), "Crash: mul on i8 (AArch64)");
  EXPECT_EQ(titleOf(Small, /*IsMinimal=*/true),
            "Crash: mul on i8 (AArch64) with -force-streaming-compatible, "
            "frame-pointer=all, minsize");
}

TEST(Subject, NamesAtomicAccessesAndOtherPlatforms) {
  const char *Ir = R"(define i32 @f(ptr %p) {
    %r = load atomic i32, ptr %p seq_cst, align 4
    ret i32 %r })";
  EXPECT_EQ(describeSubject(programOf(Ir)), "atomic load on i32 (AArch64)");
  EXPECT_EQ(describeSubject(programOf(Ir, "-mtriple=arm64ec-pc-windows-msvc")),
            "atomic load on i32 (AArch64, arm64ec-pc-windows-msvc)");
}

} // namespace
} // namespace lanefuzz
