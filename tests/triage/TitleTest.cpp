#include "triage/Title.h"
#include "execution/harness/Harness.h"
#include "ir/MainOperations.h"
#include "tests/Faults.h"
#include "tests/Fixtures.h"
#include "triage/Identity.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace lanefuzz {
namespace {

Program binary(const char *Opcode, const char *Type) {
  return programOf(formatv("define {1} @f({1} %a, {1} %b) {{\n%r = {0} {1} %a, "
                           "%b\nret {1} %r\n}",
                           Opcode, Type));
}

TEST(Cause, OpcodesOfOneFamilyShareIt) {
  auto Cause = [&](const char *Opcode, const char *Type) {
    return causeOf(binary(Opcode, Type), Verdict::Crash);
  };
  EXPECT_EQ(Cause("sdiv", "<4 x i8>"), Cause("udiv", "<4 x i32>"));
  EXPECT_NE(Cause("sdiv", "<4 x i8>"), Cause("sdiv", "<4 x i7>"));
  EXPECT_NE(Cause("sdiv", "<4 x i8>"), Cause("mul", "<4 x i8>"));
}

TEST(Key, OfWrongCodeIsItsStepAndFailingThatItsOperations) {
  auto Key = [](const char *Opcode, const char *Place) {
    return keyOf({binary(Opcode, "<4 x i8>"), {Verdict::Miscompile}},
                 {.Rewrite = Place});
  };
  EXPECT_EQ(Key("sub", "here"), Key("mul", "here"));
  EXPECT_NE(Key("sub", "here"), Key("sub", "there"));
  EXPECT_NE(Key("sub", ""), Key("mul", ""));
  // A step that is only suspected joins nothing.
  EXPECT_NE(
      keyOf({binary("sub", "i8"), {Verdict::Miscompile}}, {.Place = "here"}),
      keyOf({binary("mul", "i8"), {Verdict::Miscompile}}, {.Place = "here"}));
}

TEST(Key, TellsAShapeThatNeedsAFlagFromOneThatDoesNot) {
  auto Key = [](const std::string &Flags) {
    return keyOf(
        {programOf("define float @f(float %a, float %b) {\n%c = fcmp " + Flags +
                   R"( ogt float %a, %b
                      %r = select i1 %c, float %b, float %a
                      ret float %r })"),
         {Verdict::Miscompile}},
        {});
  };
  EXPECT_NE(Key("nnan"), Key(""));
  EXPECT_EQ(Key("nnan"), Key("fast"));
  // A lone operation gets its key before its flags are taken away.
  EXPECT_EQ(keyOf({binary("sub nsw", "i8"), {Verdict::Miscompile}}, {}),
            keyOf({binary("sub", "i8"), {Verdict::Miscompile}}, {}));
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
  EXPECT_EQ(titleOf(Small, /*IsMinimal=*/false, {}),
            "Crash: mul on i8 (AArch64)");
  EXPECT_EQ(titleOf(Small, /*IsMinimal=*/true, {}),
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
