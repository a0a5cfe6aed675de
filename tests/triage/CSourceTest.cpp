#include "triage/reach/CSource.h"

#include "corpus/reports/Commands.h"
#include "ir/MainOperations.h"
#include "oracles/Compile.h"
#include "tests/Fixtures.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefuzz {

namespace {

/// The C for \p Ir, once clang has made the same calls of it.
std::string inC(const std::string &Ir, const std::string &Options) {
  static const LinkedToolchain Tools;
  static const Clang Frontend =
      must(Clang::open(sys::path::parent_path(llcPath()).str() + "/clang"));
  const Program P = programOf(Ir, Options);
  const std::optional<CFile> File =
      writeC(P, CStyle::VectorArguments, [&](std::vector<std::string> Given) {
        return CIntrinsics(P, Frontend, std::move(Given), Tools);
      });
  if (!File)
    return "";
  const CompileResult Again =
      Frontend.with(File->Options).emitIr(File->Text, FullPatience);
  for (const Function &F : P.module())
    if (F.isTargetIntrinsic())
      EXPECT_THAT(Again.Output, HasSubstr(F.getName().str()))
          << File->Text << Again.Log;
  return File->Text;
}

TEST(CSource, WritesNeonIntrinsicsAndTheirImmediates) {
  const std::string Text =
      inC(R"(define <8 x i8> @f(<8 x i16> %a, <8 x i16> %b) {
    %s = call <8 x i16> @llvm.aarch64.neon.uqadd.v8i16(<8 x i16> %a, <8 x i16> %b)
    %r = call <8 x i8> @llvm.aarch64.neon.sqshrn.v8i8(<8 x i16> %s, i32 3)
    ret <8 x i8> %r })",
          Neon);
  EXPECT_THAT(Text, HasSubstr("= vqaddq_u16(a0, a1);"));
  EXPECT_THAT(Text, testing::ContainsRegex(R"(vqshrn_n_s16\(.*, 3\))"));
}

TEST(CSource, WritesSveIntrinsicsWithTheirOperandsInOrder) {
  EXPECT_THAT(
      inC(R"(define <vscale x 4 x i32> @f(<vscale x 4 x i1> %p, <vscale x 4 x i32> %a) {
    %r = call <vscale x 4 x i32> @llvm.aarch64.sve.subr.nxv4i32(<vscale x 4 x i1> %p, <vscale x 4 x i32> %a, <vscale x 4 x i32> splat (i32 7))
    ret <vscale x 4 x i32> %r })",
          Sve),
      HasSubstr("svsubr_u32_m(a0, a1, svdup_n_u32("));
}

TEST(CSource, WritesRvvIntrinsicsWithTheirPolicies) {
  const std::string Text = inC(
      R"(define void @f(ptr %p, <vscale x 2 x i32> %a, <vscale x 2 x i1> %m, i64 %n) {
    %l = call <vscale x 2 x i32> @llvm.riscv.vle.nxv2i32.i64(<vscale x 2 x i32> poison, ptr %p, i64 %n)
    %x = call <vscale x 2 x i32> @llvm.riscv.vmax.mask.nxv2i32.nxv2i32.i64(<vscale x 2 x i32> %a, <vscale x 2 x i32> %l, <vscale x 2 x i32> %a, <vscale x 2 x i1> %m, i64 %n, i64 0)
    %y = call <vscale x 2 x i32> @llvm.riscv.vmv.v.v.nxv2i32.i64(<vscale x 2 x i32> %a, <vscale x 2 x i32> %x, i64 2)
    call void @llvm.riscv.vse.nxv2i32.i64(<vscale x 2 x i32> %y, ptr %p, i64 %n)
    ret void })",
      Rvv);
  for (const char *Call : {"__riscv_vle32_v_u32m1(", "__riscv_vmax_tumu(a2, ",
                           "_tu(a1, v5, 2)", "__riscv_vse32("})
    EXPECT_THAT(Text, HasSubstr(Call));
}

TEST(CSource, WritesNothingForAnOverloadThatTheHeaderLacks) {
  EXPECT_EQ(inC(R"(define <2 x i64> @f(<2 x i64> %a) {
    %r = call <2 x i64> @llvm.aarch64.neon.pmul.v2i64(<2 x i64> %a, <2 x i64> %a)
    ret <2 x i64> %r })",
                Neon),
            "");
}

} // namespace

} // namespace lanefuzz
