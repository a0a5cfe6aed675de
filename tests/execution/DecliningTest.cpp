#include "oracles/Judge.h"
#include "tests/Fixtures.h"

using namespace llvm;

namespace lanefuzz {
namespace {

TEST(Declining, WhatIsUndefinedOnTheMachineIsDeclined) {
  const LinkedToolchain Tools;
  auto CauseOf = [&](const char *Body) {
    return whyNotJudged(judgeExecution(
        Tools, programOf(std::string("define void @f(ptr %p, i64 %n, "
                                     "<vscale x 2 x i1> %m) {\n") +
                             Body + "\nstore i8 1, ptr %p\nret void }",
                         Rvv)));
  };
  EXPECT_EQ(CauseOf("call void @llvm.stackrestore.p0(ptr %p)"),
            "indirect or unusual call");
  EXPECT_EQ(CauseOf(R"(%s = call ptr @llvm.stacksave.p0()
                       call void @llvm.stackrestore.p0(ptr %s))"),
            "");
  EXPECT_EQ(
      CauseOf("call void @llvm.riscv.vsm.nxv2i1.i64(<vscale x 2 x i1> %m, "
              "ptr %p, i64 %n)"),
      "target intrinsic: riscv.vsm");
}

} // namespace
} // namespace lanefuzz
