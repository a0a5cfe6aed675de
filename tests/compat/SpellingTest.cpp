#include "tests/Fixtures.h"

using namespace llvm;

namespace lanefuzz {
namespace {

TEST(Spelling, WritesWhatAnOlderLlvmReads) {
  const Program P = programOf(R"(
declare <2 x i8> @llvm.masked.load.v2i8.p0(ptr, i32, <2 x i1>, <2 x i8>)
define <2 x i8> @f(ptr nocapture %p, <2 x i1> %m) {
  %x = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr %p, i32 4, <2 x i1> %m, <2 x i8> poison)
  %r = call <2 x i8> @llvm.vector.reverse.v2i8(<2 x i8> %x)
  ret <2 x i8> %r
})");
  EXPECT_THAT(P.toTextFor(19),
              testing::AllOf(HasSubstr("(ptr %p, i32 4, <2 x i1> %m"),
                             HasSubstr("ptr nocapture %p")));
  EXPECT_THAT(P.toTextFor(16), HasSubstr("@llvm.experimental.vector.reverse"));
}

TEST(Spelling, ALifetimeMarkerGetsItsSizeBack) {
  const Program P = programOf(R"(
declare void @llvm.lifetime.start.p0(i64, ptr)
define void @f() {
  %slot = alloca [6 x i8]
  call void @llvm.lifetime.start.p0(i64 -1, ptr %slot)
  ret void
})");
  EXPECT_THAT(P.toTextFor(19), HasSubstr("(i64 -1, ptr %slot)"));
}

TEST(Spelling, FloatsKeepTheirBitsInTheOldSpelling) {
  for (const char *Literal :
       {"half 0xH3C01", "half 0xHFC00", "bfloat 0xR3FC0", "bfloat 0xRFFC1",
        "float 0x3FB99999A0000000", "float 0x7FF4000000000000",
        "double 0x7FF8000000000000", "double 0x3FD5555555555555",
        "fp128 0xL00000000000000003FFF800000000000"})
    EXPECT_THAT(programOf(formatv("define void @f(ptr %float.1) {{\nstore {0}, "
                                  "ptr %float.1\nret void }",
                                  Literal))
                    .toTextFor(22),
                HasSubstr(Literal));
}

} // namespace
} // namespace lanefuzz
