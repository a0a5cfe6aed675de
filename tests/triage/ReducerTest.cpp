#include "tests/Fixtures.h"

#include "fuzzers/search/InputWriter.h"
#include "oracles/Judge.h"
#include "tests/Faults.h"
#include "triage/Failure.h"
#include "triage/reduce/Reducer.h"
#include "triage/reduce/Reduction.h"
#include "triage/reduce/UndefinedBehavior.h"

#include "llvm/IR/IRBuilder.h"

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

TEST(Reducer, DropsArgumentsThatOnlyChangeWhichValuesAreDrawn) {
  for (const unsigned Rare : {3, 5, 6}) {
    const LinkedToolchain Tools(
        {{.Hooks = faultyPass([=](Function &F) {
            auto *Return = cast<ReturnInst>(F.back().getTerminator());
            Value *Result = Return->getReturnValue();
            if (!Result || !isa<Argument>(Result) ||
                !Result->getType()->isIntegerTy(32))
              return;
            IRBuilder<> B(Return);
            Return->setOperand(
                0, B.CreateSelect(
                       B.CreateICmpEQ(B.CreateAnd(Result, 7), B.getInt32(Rare)),
                       B.getInt32(0), Result));
          })}});
    const Program P = programOf(
        "define i32 @f(i32 %a, i32 %b, i32 %c, i32 %d) { ret i32 %d }");
    Failure Seen = {P.clone(), judgeExecution(Tools, P)};
    ASSERT_EQ(Seen.Found.Kind, Verdict::Miscompile) << Rare;
    Seen.reduce(Tools, Tools.after(absl::InfiniteDuration()));
    EXPECT_EQ(Seen.P.module().begin()->arg_size(), 1U) << Rare;
  }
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
