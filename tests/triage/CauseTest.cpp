#include "triage/Cause.h"
#include "execution/Harness.h"
#include "tests/Faults.h"
#include "tests/Fixtures.h"
#include "triage/Likeness.h"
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
