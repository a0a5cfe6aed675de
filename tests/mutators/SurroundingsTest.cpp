// What the mutators put around a computation must not fail by itself.

#include "absl/strings/str_replace.h"
#include "tests/Fixtures.h"

#include "contract/Contract.h"
#include "fuzzers/search/InputWriter.h"
#include "mutators/Traits.h"
#include "mutators/mutate/Mutations.h"
#include "targets/TraitSupport.h"
#include "triage/reduce/Reducer.h"

using namespace llvm;

namespace lanefuzz {
namespace {

const char *const Square = R"(define <4 x i32> @f(<4 x i32> %a) {
  %r = mul <4 x i32> %a, %a
  ret <4 x i32> %r })";
const char *const Sme =
    "-mtriple=aarch64-linux-gnu -mattr=+sve2,+sme2,+mte,+pauth,+reserve-x18";

class SurroundingsTest : public testing::Test {
protected:
  void expectCompiles(const Program &P) {
    EXPECT_EQ(
        judgeCompile(Tools, {withStrictChecks(P.Config), P.toInput().Ir}).Title,
        "")
        << P.toText();
  }

  LinkedToolchain Tools;
  InputWriter Writer{must(Configurations::create({})), Tools, 4};
};

TEST_F(SurroundingsTest, EveryMachineCompilesPlainCode) {
  StringSet<> Tried;
  for (const TargetFamily *Family : families()) {
    const Configurations Configs = must(Configurations::create({Family}));
    for (unsigned Count = 0; Count < 400; ++Count) {
      const Flags Config = Configs.pick(Writer.Rng);
      if (!Config.has("mcpu") && !Config.has("O") &&
          !Config.has("global-isel") && Tried.insert(Config.str()).second)
        expectCompiles(programOf(Square, Config.str()));
    }
  }
  EXPECT_TRUE(Tried.contains("-mtriple=aarch64-pc-windows-msvc"));
}

TEST_F(SurroundingsTest, EveryTraitCompilesAndCanBeDropped) {
  for (const char *Options : {Sme, Rvv}) {
    const Program Plain = programOf(Square, Options);
    StringSet<> Tried;
    for (unsigned Count = 0; Count < 400; ++Count) {
      const Program P = Plain.clone();
      toggleTrait(*P.module().begin(), Machine::of(P.Config), Writer.Rng);
      if (Tried.insert(P.toText()).second)
        expectCompiles(P);
      dropTraits(P.module(), backendOf(P.Config));
      EXPECT_EQ(findBreach(programOf(P.toText())), "");
    }
    EXPECT_GT(Tried.size(), backendOf(Plain.Config).FromClang.Traits.size());
  }
}

TEST_F(SurroundingsTest, AModeThatTheMachineLacksIsMisuse) {
  const char *const Ir = R"(declare void @g() "aarch64_pstate_sm_enabled"
    define void @f() { call void @g() ret void })";
  EXPECT_EQ(findBreach(programOf(Ir, Sve)),
            "aarch64_pstate_sm_enabled needs +sme");
  EXPECT_EQ(findBreach(programOf(Ir, Sme)), "");
  EXPECT_EQ(findBreach(
                programOf(R"(define void @f() "aarch64_new_za" { ret void })")),
            "aarch64_new_za needs +sme");
}

TEST_F(SurroundingsTest, VscaleWithoutScalableVectorsIsMisuse) {
  auto MisuseOf = [](const char *Call, const char *Options) {
    return findBreach(
        programOf(formatv("define i32 @f(i32 %a) {{\n%n = call i32 @llvm.{0}\n"
                          "ret i32 %n }",
                          Call),
                  Options));
  };
  for (const char *Call :
       {"vscale.i32()",
        "experimental.get.vector.length.i32(i32 %a, i32 2, i1 true)"}) {
    EXPECT_EQ(MisuseOf(Call, Rvv), "");
    for (const char *Options : {Neon, "-mtriple=riscv64"})
      EXPECT_THAT(MisuseOf(Call, Options), HasSubstr("vscale"));
  }
  EXPECT_EQ(
      MisuseOf("experimental.get.vector.length.i32(i32 %a, i32 2, i1 false)",
               Neon),
      "");
}

TEST_F(SurroundingsTest, VaArgIsMisuseWhereTheFrontEndMustLowerIt) {
  auto IsMisuse = [](const char *Type, const char *Options) {
    return !findBreach(programOf(formatv("define void @f(ptr %list) {{\n"
                                         "va_arg ptr %list, {0}\nret void }",
                                         Type),
                                 Options))
                .empty();
  };
  const char *const Darwin = "-mtriple=arm64-apple-macosx14.0.0";
  EXPECT_TRUE(IsMisuse("i32", Neon));
  EXPECT_FALSE(IsMisuse("i32", Rvv));
  EXPECT_TRUE(IsMisuse("<2 x float>", Rvv));
  EXPECT_FALSE(IsMisuse("<2 x float>", Darwin));
  for (const char *Type : {"<3 x float>", "i7"})
    EXPECT_TRUE(IsMisuse(Type, Darwin)) << Type;
}

TEST_F(SurroundingsTest, ANamedRegisterNeedsItsOwnType) {
  auto IsMisuse = [](const char *Type, const char *Register) {
    return !findBreach(
                programOf(formatv("define void @f() {{\ncall {0} "
                                  "@llvm.read_register(metadata !{{!\"{1}\"})\n"
                                  "ret void }",
                                  Type, Register)))
                .empty();
  };
  EXPECT_FALSE(IsMisuse("i64", "sp"));
  EXPECT_FALSE(IsMisuse("i32", "w18"));
  EXPECT_TRUE(IsMisuse("i32", "sp"));
  EXPECT_TRUE(IsMisuse("<2 x i32>", "sp"));
  EXPECT_TRUE(IsMisuse("<2 x i32>", "x18"));
}

TEST_F(SurroundingsTest, OnlyPlainAccessesTakePartialRegisters) {
  auto MisuseOf = [](const char *Call, const char *Lanes) {
    return findBreach(programOf(
        absl::StrReplaceAll(
            formatv("define void @f($V %a, $M %m, ptr %p) {{\ncall {0}\n"
                    "ret void }",
                    Call)
                .str(),
            {{"$V", formatv("<vscale x {0} x i32>", Lanes).str()},
             {"$M", formatv("<vscale x {0} x i1>", Lanes).str()},
             {"$S", formatv("nxv{0}i32", Lanes).str()}}),
        Sme));
  };
  for (const char *Call :
       {"{$V, $V} @llvm.aarch64.sve.zip.x2.$S($V %a, $V %a)",
        "void @llvm.aarch64.sve.st2.$S($V %a, $V %a, $M %m, ptr %p)",
        "void @llvm.aarch64.sve.st2q.$S($V %a, $V %a, $M %m, ptr %p)",
        "$V @llvm.aarch64.sve.tbl.$S($V %a, $V %a)"}) {
    EXPECT_THAT(MisuseOf(Call, "2"), HasSubstr("fill a register")) << Call;
    EXPECT_EQ(MisuseOf(Call, "4"), "") << Call;
  }
  for (const char *Call :
       {"void @llvm.aarch64.sve.st1.$S($V %a, $M %m, ptr %p)",
        "$V @llvm.aarch64.sve.ld1.gather.sxtw.$S($M %m, ptr %p, $V %a)"})
    EXPECT_EQ(MisuseOf(Call, "2"), "") << Call;
}

TEST_F(SurroundingsTest, TheFrameTheThreadAndAssemblyCompile) {
  auto InsertRuntime = [](MutationContext &C) {
    return insertOperation(C, runtimeOperations());
  };
  auto InsertAssembly = [](MutationContext &C) {
    return insertOperation(C, callOperations().take_back());
  };
  for (const char *Options : {Sve, Rvv})
    for (bool (*Mutation)(MutationContext &) :
         {+InsertRuntime, +InsertAssembly, addCleanup, addAssemblyJump}) {
      unsigned Applied = 0;
      for (unsigned Count = 0; Count < 60; ++Count)
        if (const std::optional<Program> P = Writer.Mutations.apply(
                {"", Mutation}, programOf(Square, Options))) {
          ++Applied;
          expectCompiles(*P);
        }
      EXPECT_GT(Applied, 40U);
    }
}

TEST_F(SurroundingsTest, CallsCopiesAndDebugInformationCompileEverywhere) {
  for (const char *Options :
       {Neon, Rvv, "-mtriple=aarch64-pc-windows-msvc",
        "-mtriple=arm64e-apple-macosx15.0.0 -mcpu=apple-m1"})
    for (bool (*Mutation)(MutationContext &) :
         {endInCall, repeatFunction, addDebugInfo, addCleanup})
      for (unsigned Count = 0; Count < 6; ++Count) {
        const std::optional<Program> P =
            Writer.Mutations.apply({"", Mutation}, programOf(Square, Options));
        ASSERT_TRUE(P) << Options;
        expectCompiles(*P);
      }
}

TEST_F(SurroundingsTest, AMutantDoesNotInheritDebugInformation) {
  const std::optional<Program> Described =
      Writer.Mutations.apply({"", addDebugInfo}, programOf(Square));
  ASSERT_TRUE(Described);
  EXPECT_THAT(Described->toText(), HasSubstr("#dbg_value(<4 x i32> %r"));
  const std::optional<Program> Next =
      Writer.Mutations.apply({"", endInCall}, *Described);
  ASSERT_TRUE(Next);
  EXPECT_THAT(Next->toText(), Not(HasSubstr("!")));

  Described->module().addModuleFlag(Module::Max, "PIC Level", 2);
  const std::optional<Program> Relocatable =
      Writer.Mutations.apply({"", endInCall}, *Described);
  ASSERT_TRUE(Relocatable);
  EXPECT_EQ(Relocatable->module().getPICLevel(), PICLevel::BigPIC);
}

TEST_F(SurroundingsTest, WhatBelongsToAnotherPlatformIsMisuse) {
  const char *const Windows = "-mtriple=aarch64-pc-windows-msvc";
  const char *const Funclets = R"(declare i32 @__CxxFrameHandler3(...)
    define void @f() personality ptr @__CxxFrameHandler3 { ret void })";
  EXPECT_EQ(findBreach(programOf(Funclets, Windows)), "");
  EXPECT_EQ(findBreach(programOf(Funclets, Neon)),
            "funclets are only for Windows");

  const char *const Traced =
      R"(define void @f() "function-instrument"="xray-always" { ret void })";
  EXPECT_EQ(findBreach(programOf(Traced, Neon)), "");
  EXPECT_EQ(findBreach(programOf(Traced, Windows)),
            "function-instrument is not for Windows");

  const char *const Signed = R"(define void @f(ptr %g) {
    call void %g() [ "ptrauth"(i32 0, i64 0) ]
    ret void })";
  EXPECT_EQ(findBreach(programOf(Signed, "-mtriple=aarch64 -mattr=+pauth")),
            "");
  for (const char *Options : {Neon, Rvv})
    EXPECT_THAT(findBreach(programOf(Signed, Options)),
                HasSubstr("signed pointers"));
}

TEST_F(SurroundingsTest, EveryFormOfSegmentAccessIsWrittenAndCompiles) {
  auto InsertSegments = [](MutationContext &C) {
    return insertOperation(C, Operation{"", 1, Domain::Any, segmentAccess});
  };
  const Program Parent =
      programOf(R"(define <vscale x 2 x i32> @f(<vscale x 2 x i32> %a) {
        ret <vscale x 2 x i32> %a })",
                Rvv);
  std::string Written;
  for (unsigned Count = 0; Count < 150; ++Count)
    if (const std::optional<Program> P =
            Writer.Mutations.apply({"", InsertSegments}, Parent)) {
      // LLVM 19's machine verifier rejects some copies of partial tuples.
      EXPECT_EQ(judgeCompile(Tools, P->toInput()).Title, "") << P->toText();
      Written += P->toText();
    }
  for (const char *Form :
       {"vlseg2.", "vlseg2ff.", "vlsseg", "vloxseg", "vluxseg", "vsseg",
        "vssseg", "vsoxseg", "vsuxseg", ".mask."})
    EXPECT_TRUE(StringRef(Written).contains(Form)) << Form;
}

TEST_F(SurroundingsTest, TheBackendRecognisesOurComplexNumbers) {
  auto InsertComplex = [](MutationContext &C) {
    return insertOperation(
        C, *find_if(idiomOperations(), [](const Operation &Row) {
          return StringRef(Row.Name) == "complex-numbers";
        }));
  };
  const Program Parent =
      programOf("define <4 x float> @f(<4 x float> %a) { ret <4 x float> %a }",
                "-mtriple=aarch64-linux-gnu -mattr=+complxnum");
  std::string Assembly;
  for (unsigned Count = 0; Count < 40; ++Count)
    if (const std::optional<Program> P =
            Writer.Mutations.apply({"", InsertComplex}, Parent))
      Assembly +=
          Tools.Tested.compile(P->toInput(), {.KeepOutput = true}).Output;
  for (const char *Mnemonic : {"fcmla", "fcadd"})
    EXPECT_TRUE(StringRef(Assembly).contains(Mnemonic)) << Mnemonic;
}

TEST_F(SurroundingsTest, APointerCanMovePastAllThatItsAccessTouches) {
  const Program Parent = programOf(R"(
    define void @f(<4 x i32> %a, ptr %p) {
      call void @llvm.aarch64.neon.st2.v4i32.p0(<4 x i32> %a, <4 x i32> %a, ptr %p)
      ret void })",
                                   Neon);
  std::string Written;
  for (unsigned Count = 0; Count < 20; ++Count)
    if (const std::optional<Program> P =
            Writer.Mutations.apply({"", advancePointer}, Parent))
      Written += P->toText();
  EXPECT_THAT(Written, HasSubstr("getelementptr <4 x i32>, ptr %p, i64 2"));
}

TEST_F(SurroundingsTest, GuessesFindIntrinsicsOfStreamingMode) {
  InputWriter OnSve(must(Configurations::create({findFamily("sve")})), Tools,
                    4);
  const Program Parent = programOf(Square);
  for (unsigned Count = 0; Count < 400; ++Count)
    std::ignore = OnSve.Mutations.apply({"", guessIntrinsic}, Parent);
  EXPECT_THAT(OnSve.Intrinsics.save(), HasSubstr("llvm.aarch64.sme."));
  EXPECT_GT(StringRef(OnSve.Intrinsics.save()).count('\n'), 80U);
}

TEST(Reducer, DropsAConventionAndAModeThatDoNotMatter) {
  Program P = programOf(R"(
    declare preserve_mostcc void @g(<vscale x 2 x i64>)
    define void @f(<vscale x 2 x i64> %a) "aarch64_pstate_sm_enabled" {
      call preserve_mostcc void @g(<vscale x 2 x i64> %a)
      ret void })",
                        "-mtriple=aarch64-linux-gnu -mattr=+sme");
  reduce(P, [](const Program &Candidate) {
    return StringRef(Candidate.toText()).contains("@g(<vscale") &&
           findBreach(Candidate).empty();
  });
  EXPECT_EQ(P.Config.str(), Sve);
  EXPECT_THAT(P.toText(), Not(testing::ContainsRegex("preserve|pstate")));
}

} // namespace
} // namespace lanefuzz
