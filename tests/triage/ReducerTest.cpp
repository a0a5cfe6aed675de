#include "tests/Fixtures.h"

#include "fuzzers/InputWriter.h"
#include "triage/reduce/Reducer.h"
#include "triage/reduce/Reduction.h"
#include "triage/reduce/UndefinedBehavior.h"

using namespace llvm;

namespace lanefuzz {
namespace {

bool mentions(const Program &P, StringRef Word) {
  return StringRef(P.toText()).contains(Word);
}

const char *const Wide = R"(
@table = global i32 1
define void @other() { ret void }
define void @big(<16 x i64> %a, ptr %p, i1 %c) optsize {
entry:
  %loaded = load volatile <16 x i64>, ptr %p
  %sum = add nsw <16 x i64> %a, %loaded
  br i1 %c, label %then, label %end
then:
  %bad = urem <16 x i64> %sum, splat (i64 12345)
  store <16 x i64> %bad, ptr %p
  br label %end
end:
  ret void
})";

TEST(Reducer, NarrowsAndDropsAllThatDoesNotMatter) {
  Program P = programOf(Wide, std::string(Sve) + " -O3");
  reduce(P, [](const Program &Candidate) {
    return any_of(Candidate.module(), [](const Function &F) {
      return any_of(instructions(F), [](const Instruction &I) {
        return I.getOpcode() == Instruction::URem && !I.use_empty();
      });
    });
  });
  EXPECT_EQ(P.toText(), R"(; RUN: llc -mtriple=aarch64-linux-gnu < %s

define <2 x i8> @f(<2 x i8> %a0, <2 x i8> %a1) {
bb0:
  %v0 = urem <2 x i8> %a0, %a1
  ret <2 x i8> %v0
}
)");
}

TEST(Reducer, FoldsNoConstantToAnotherType) {
  Program P = programOf(R"(
define <6 x i8> @f(<6 x i8> %a) {
  %same = bitcast <4 x i12> <i12 255, i12 255, i12 255, i12 -1> to <6 x i8>
  %bad = urem <6 x i8> %a, %same
  ret <6 x i8> %bad
})");
  Selection All(0, UINT_MAX);
  foldInstructions(P, All);
  EXPECT_TRUE(P.verify().ok());
}

TEST(Reducer, FoldsWhatIsComputedFromConstants) {
  Program P = programOf(R"(
define <2 x i8> @f(<2 x i8> %a) {
  %nine = mul <2 x i8> splat (i8 3), splat (i8 3)
  %bad = urem <2 x i8> %a, %nine
  ret <2 x i8> %bad
})");
  reduce(P, [](const Program &Candidate) {
    return mentions(Candidate, "urem") &&
           (mentions(Candidate, "i8 3") || mentions(Candidate, "i8 9"));
  });
  EXPECT_EQ(countInstructions(P.module()), 2U) << P.toText();
}

TEST(Reducer, KeepsOnlyTheDebugRecordsThatMatter) {
  Program P = programOf(R"(
define i8 @f(i8 %a) !dbg !3 {
    #dbg_value(i8 %a, !4, !DIExpression(), !6)
  %r = mul i8 %a, %a, !dbg !7
    #dbg_value(i8 %r, !5, !DIExpression(), !6)
  ret i8 %r, !dbg !7
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !8, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocalVariable(name: "needless", scope: !3)
!5 = !DILocalVariable(name: "guilty", scope: !3)
!6 = !DILocation(line: 1, scope: !3)
!7 = !DILocation(line: 77, scope: !3)
!8 = !DISubroutineType(types: !{}))");
  reduce(P, [](const Program &Each) { return mentions(Each, "guilty"); });
  EXPECT_TRUE(mentions(P, "guilty"));
  EXPECT_FALSE(mentions(P, "needless") || mentions(P, "line: 77"))
      << P.toText();
}

TEST(Reducer, KeepsTheBestSoFarAtTheDeadline) {
  Program P = programOf(Wide);
  EXPECT_FALSE(reduce(
      P, [](const Program &) { return true; },
      Deadline(systemClock(), absl::ZeroDuration())));
  EXPECT_TRUE(mentions(P, "urem"));
}

TEST(Reducer, TriesOnlyValidProgramsThatAreNoMoreUndefined) {
  LinkedToolchain Tools;
  InputWriter Writer(must(Configurations::create({})), Tools, 3);
  for (unsigned Count = 0; Count < 40; ++Count) {
    Program P = Writer.generate();
    const unsigned Undefined = countUndefinedBehavior(P.module());
    reduce(P, [&](const Program &Candidate) {
      const absl::StatusOr<Program> Read =
          Program::parse({Candidate.Config, Candidate.toText()});
      EXPECT_TRUE(Read.ok() && Read->verify().ok()) << Candidate.toText();
      EXPECT_LE(countUndefinedBehavior(Candidate.module()), Undefined);
      return Writer.Rng.percent(10);
    });
  }
}

} // namespace
} // namespace lanefuzz
