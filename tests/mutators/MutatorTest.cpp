#include "tests/Fixtures.h"

#include "compat/Ir.h"
#include "corpus/Seeds.h"
#include "fuzzers/search/InputWriter.h"
#include "ir/MainOperations.h"
#include "ir/Retype.h"
#include "mutators/mutate/Mutations.h"
#include "support/Shared.h"

using namespace llvm;

namespace lanefuzz {
namespace {

class MutatorTest : public testing::Test {
protected:
  LinkedToolchain Tools;
  InputWriter Writer{must(Configurations::create({})), Tools, 11};
};

TEST_F(MutatorTest, EveryMutationGivesValidIrThatSurvivesPrinting) {
  std::vector<Program> Parents;
  for (const Input &Seed : builtInSeeds())
    Parents.push_back(must(Program::parse(Seed)));
  for (unsigned Count = 0; Count < 150; ++Count)
    Parents.push_back(Writer.generate());

  Writer.Mutations.Sources.PickDonor = [&] {
    return Writer.Rng.pick(Parents).toInput();
  };
  for (const MutationKind &Kind : mutationKinds()) {
    unsigned Applied = 0;
    for (const Program &Parent : Parents) {

      const std::optional<Program> Mutant =
          Writer.Mutations.apply(Kind, Parent);
      if (!Mutant)
        continue;
      ++Applied;
      const std::string Text = Mutant->toText();
      const absl::StatusOr<Program> Read =
          Program::parse(must(Input::decode(Text)));
      ASSERT_TRUE(Read.ok() && Read->verify().ok()) << Kind.Name << "\n"
                                                    << Text << Read.status();
      EXPECT_EQ(Read->toText(), Text) << Kind.Name;
    }
    // Newer versions of LLVM predicate only divisions.
    if ((Kind.Apply != predicate || compat::predicatedForm(Instruction::Add)) &&
        !(Kind.Traits & MutationKind::NeedsSketch))
      EXPECT_GT(Applied, 0U) << Kind.Name;
  }
}

TEST_F(MutatorTest, ResultsStayLive) {
  size_t Dead = 0, All = 0;
  for (unsigned Count = 0; Count < 200; ++Count) {
    const Program P = Writer.generate();
    for (const Function &F : P.module())
      for (const Instruction &I : instructions(F)) {
        ++All;
        Dead += !I.getType()->isVoidTy() && !I.isAtomic() && I.use_empty();
      }
  }
  // A change of types may leave one behind.
  EXPECT_LT(500 * Dead, All);
}

TEST_F(MutatorTest, TheSeedDecidesEverything) {
  InputWriter Twin(must(Configurations::create({})), Tools, 11);
  for (unsigned Count = 0; Count < 100; ++Count)
    ASSERT_EQ(Writer.generate().toText(), Twin.generate().toText());
}

TEST_F(MutatorTest, TheBuiltInSeedsCompile) {
  ASSERT_GT(builtInSeeds().size(), 50U);
  for (const Input &Seed : builtInSeeds())
    EXPECT_EQ(judgeCompile(Tools, Seed).Title, "") << Seed.Origin;
}

TEST_F(MutatorTest, ACallThatLlvmWouldRespellIsNotUsable) {
  const Program P = programOf(R"(define <2 x float> @f(<2 x float> %a) {
    %r = call <2 x float> @llvm.aarch64.neon.faddp.v2f32(<2 x float> %a, <2 x float> %a)
    ret <2 x float> %r })");
  auto &Call = cast<CallBase>(P.module().getFunction("f")->front().front());
  EXPECT_TRUE(Writer.Intrinsics.isUsable(P, Call));
  Call.getCalledFunction()->setName("llvm.aarch64.neon.addp.v2f32");
  EXPECT_FALSE(Writer.Intrinsics.isUsable(P, Call));
}

TEST_F(MutatorTest, GuessedCallsGetArgumentsOfTheirParametersTypes) {
  const Configurations Configs =
      must(Configurations::create({findFamily("rvv")}));
  Program Empty(baseConfig(*Configs.targets().front()));
  FunctionEditor::createEmpty(Empty.module());
  unsigned Calls = 0;
  for (unsigned Count = 0; Count < 5000; ++Count) {
    Program P = Empty.clone();
    MutationContext Context = {
        P,       *P.module().begin(), Writer.Rng,
        Configs, Writer.Intrinsics,   Writer.Mutations.Sources};
    if (!insertOperation(Context, targetIntrinsicOperations()))
      continue;
    for (const Function &F : P.module())
      for (const Instruction &I : instructions(F))
        if (const auto *Call = dyn_cast<CallBase>(&I)) {
          Calls += callsTargetIntrinsic(I);
          for (const auto &[Argument, Ty] :
               zip(Call->args(), Call->getFunctionType()->params()))
            ASSERT_EQ(Argument->getType(), Ty) << P.toText();
        }
  }
  EXPECT_GT(Calls, 1000U);
}

/// Empty if the mutation does not apply.
std::string mutantOf(InputWriter &Writer, bool (*Mutation)(MutationContext &),
                     const Program &P) {
  const std::optional<Program> Mutant =
      Writer.Mutations.apply({"", Mutation}, P);
  return Mutant ? Mutant->toText() : "";
}

TEST_F(MutatorTest, AnyOperandCanBecomeALaterResult) {
  const Program P = programOf(R"(define <2 x i8> @f(<2 x i8> %a) {
    %r = mul <2 x i8> %a, <i8 3, i8 5>
    ret <2 x i8> %r })");
  EXPECT_THAT(mutantOf(Writer, makeLaterResult, P),
              testing::ContainsRegex(
                  "extractvalue \\{ .*, <2 x i8> \\} .*, 1\n.* mul "));
}

TEST_F(MutatorTest, SeveralOperandsBecomeLaterResultsAtOnce) {
  const Program P = programOf(R"(define i8 @f(i8 %a, i8 %b) {
    %x = mul i8 %a, %b
    %r = sub i8 %x, %a
    ret i8 %r })");
  size_t Most = 0;
  for (unsigned Count = 0; Count < 20; ++Count)
    Most = std::max(
        Most,
        StringRef(mutantOf(Writer, makeLaterResult, P)).count("extractvalue"));
  EXPECT_EQ(Most, 4U);
}

TEST_F(MutatorTest, PlainProgramsMostlyKeepToOrdinaryTypes) {
  size_t Instructions = 0, Ordinary = 0;
  for (unsigned Count = 0; Count < 100; ++Count)
    if (const std::optional<Mutant> Made =
            Writer.grow(Writer.steadyBlank(), Purpose::PlainGrowth)) {
      Ordinary += hasOrdinaryTypes(Made->P);
      Instructions += countInstructions(Made->P.module());
    }
  EXPECT_GT(Ordinary, 60U);
  EXPECT_GT(Instructions, 300U);
}

TEST_F(MutatorTest, AnOperationCanBeLeftWithConstantsAlone) {
  const Program P = programOf(R"(define <2 x i8> @f(<2 x i8> %a, <2 x i8> %b) {
    %r = udiv <2 x i8> %a, %b
    ret <2 x i8> %r })");
  for (unsigned Count = 0; Count < 50; ++Count) {
    const std::string Text = mutantOf(Writer, fixOperands, P);
    EXPECT_THAT(Text, testing::ContainsRegex("@f\\(\\) \\{\n.* udiv "));
    EXPECT_THAT(Text, testing::Not(testing::HasSubstr(", zeroinitializer")));
  }
}

TEST_F(MutatorTest, AnIntermediateValueCanGetASecondUse) {
  const Program P = programOf(R"(define <2 x i16> @f(<2 x i8> %a) {
    %square = mul <2 x i8> %a, %a
    %r = zext <2 x i8> %square to <2 x i16>
    ret <2 x i16> %r })");
  std::vector<std::string> Texts(40);
  for (std::string &Text : Texts)
    Text = mutantOf(Writer, useAgain, P);
  EXPECT_THAT(Texts, testing::Contains(
                         testing::AllOf(HasSubstr("zext <2 x i8> %square"),
                                        HasSubstr("store <2 x i8> %square,"))));
}

TEST_F(MutatorTest, AnOperandCanMirrorAnother) {
  const Program P = programOf(R"(define <2 x i8> @f(<2 x i16> %a, <2 x i8> %b) {
    %low = trunc <2 x i16> %a to <2 x i8>
    %r = and <2 x i8> %low, %b
    ret <2 x i8> %r })");
  std::vector<std::string> Texts(40);
  for (std::string &Text : Texts)
    Text = mutantOf(Writer, mirror, P);
  for (const char *Shape : {"trunc .*\n.* trunc ", " and .*\n.* and "})
    EXPECT_THAT(Texts, testing::Contains(testing::ContainsRegex(Shape)));
}

TEST_F(MutatorTest, AConstantCanBeHiddenFromTheFirstCombines) {
  const Program P = programOf(R"(define <8 x i8> @f(<8 x i8> %a, <8 x i8> %b) {
    %r = udiv <8 x i8> %a, %b
    ret <8 x i8> %r })");
  std::set<bool> SecondUses;
  for (unsigned Count = 0; Count < 40; ++Count) {
    const std::string Text = mutantOf(Writer, makeLateConstant, P);
    EXPECT_THAT(Text,
                testing::ContainsRegex(" call [^%]*\n  %r = "
                                       "udiv <8 x i8> %[0-9]+, (%b|[^%])"));
    SecondUses.insert(StringRef(Text).contains("store <8 x i8> %r"));
  }
  EXPECT_THAT(SecondUses, ElementsAre(false, true));
}

TEST_F(MutatorTest, ASliceKeepsOneOperationAndWhatFeedsIt) {
  const Program P = programOf(R"(define i8 @f(i8 %a, ptr %p) {
    %x = mul i8 %a, %a
    store i8 %x, ptr %p
    %y = xor i8 %a, 5
    %r = sub i8 %y, %a
    ret i8 %r })");
  std::set<std::string> Shapes;
  for (unsigned Count = 0; Count < 60; ++Count) {
    const std::string Text = mutantOf(Writer, slice, P);
    std::string Shape;
    for (const char *Opcode : {"mul ", "xor ", "sub "})
      Shape += StringRef(Text).contains(Opcode) ? Opcode : "";
    Shapes.insert(Shape);
  }
  EXPECT_THAT(Shapes, ElementsAre("", "mul ", "sub ", "xor sub "));
}

TEST_F(MutatorTest, EditingAFunctionThatIsThenDroppedDoesNoHarm) {
  const Program P = programOf(R"(define void @f() { ret void }
    define internal i8 @uncalled(i8 %a) { ret i8 %a })");
  for (unsigned Count = 0; Count < 40; ++Count)
    EXPECT_THAT(mutantOf(Writer, insertScalar, P), Not(HasSubstr("@uncalled")));
}

TEST_F(MutatorTest, AFavouredOperationIsWrittenOften) {
  for (const std::string Name :
       {"sitofp", "ashr", "fcmp", "llvm.ctpop", "llvm.aarch64.neon.uabd"}) {
    Writer.Mutations.Sources.Favoured = Name;
    EXPECT_GT(count_if(seq(100),
                       [&](int) {
                         return StringRef(
                                    Writer.Mutations
                                        .grow(Program(Flags::fromString(Neon)),
                                              Purpose::Growth, 2)
                                        .P.toText())
                             .contains(Name);
                       }),
              30)
        << Name;
  }
}

TEST(IntrinsicSignature, AnOddWidthHasNoHalf) {
  LLVMContext Context;
  const IntrinsicSignature Widening(
      compat::findIntrinsic("llvm.aarch64.neon.smull"));
  auto Result = [&](unsigned Bits) -> Type * {
    return FixedVectorType::get(Type::getIntNTy(Context, Bits), 4);
  };
  EXPECT_NE(Widening.instantiate(Context, Result(32)), nullptr);
  EXPECT_EQ(Widening.instantiate(Context, Result(33)), nullptr);
}

TEST(Retype, AComparisonStillGivesAMask) {
  const Program P = programOf(R"(define <2 x i1> @f(<2 x i8> %a) {
    %r = icmp eq <2 x i8> %a, zeroinitializer
    ret <2 x i1> %r })");
  EXPECT_FALSE(changeElement(*P.module().begin(), Type::getInt1Ty(P.context()),
                             Type::getInt16Ty(P.context())));
}

TEST(Retype, AnExchangeStillGivesOneFlag) {
  const Program P = programOf(R"(define i1 @f(ptr %p, i8 %a) {
    %x = cmpxchg ptr %p, i8 %a, i8 %a monotonic monotonic
    %r = extractvalue { i8, i1 } %x, 1
    ret i1 %r })");
  EXPECT_FALSE(retype(*P.module().begin(), [](Type *Ty) -> Type * {
    return Ty->isIntegerTy(1) ? FixedVectorType::get(Ty, 8) : Ty;
  }));
}

TEST(Retype, ALaneKeepsTheTypeOfItsVector) {
  const Program P = programOf(R"(define i1 @f(<2 x i1> %a) {
    %r = extractelement <2 x i1> %a, i64 0
    ret i1 %r })");
  EXPECT_FALSE(changeElement(*P.module().begin(), Type::getInt1Ty(P.context()),
                             Type::getInt16Ty(P.context())));
}

TEST(Retype, VectorsOfOneLaneBecomeScalars) {
  const Program P = programOf(R"(define <2 x i8> @f(<1 x i8> %a) {
    %x = add <1 x i8> %a, <i8 3>
    %r = shufflevector <1 x i8> %x, <1 x i8> poison, <2 x i32> zeroinitializer
    ret <2 x i8> %r })");
  ASSERT_TRUE(unwrapSingleLanes(*P.module().begin()));
  EXPECT_TRUE(P.verify().ok());
  EXPECT_THAT(P.toText(), testing::ContainsRegex("add i8 %.*, 3"));
  EXPECT_THAT(P.toText(), Not(HasSubstr("<1 x")));
}

TEST(Configurations, PinnedFlagsChooseTheTarget) {
  const Configurations Configs =
      must(Configurations::create({}, Flags::fromString("-mcpu=neoverse-v2")));
  EXPECT_THAT(Configs.targets(), ElementsAre(findFamily("sve")));
  Random Rng(1);
  EXPECT_EQ(Configs.vary(Configs.pick(Rng), Rng).get("mcpu"), "neoverse-v2");
  EXPECT_FALSE(
      Configurations::create({findFamily("rvv")}, Flags::fromString(Sve)).ok());
}

TEST(Configurations, Rvv32IsFuzzedOnlyWhenNamed) {
  const TargetFamily *Narrow = findFamily("rvv32");
  EXPECT_THAT(must(Configurations::create({})).targets(),
              Not(testing::Contains(Narrow)));
  EXPECT_THAT(
      must(Configurations::create({}, Flags::fromString("-mtriple=riscv32")))
          .targets(),
      ElementsAre(Narrow));
}

TEST(Steering, MostlyAvoidsWhatFailsAlone) {
  auto With = [](const char *Opcode, unsigned Lanes = 4) {
    return programOf(formatv(R"(define <{1} x i32> @f(<{1} x i32> %a) {{
      %x = add <{1} x i32> %a, %a
      %r = {0} <{1} x i32> %x, %a
      ret <{1} x i32> %r })",
                             Opcode, Lanes));
  };
  const Program Bad = With("udiv"), Good = With("xor");
  const Shared<Steering> Steer;
  Steer->notePass(Good);
  Steer->noteFailure(Bad, [](const Program &Lone) {
    return StringRef(Lone.toText()).contains("udiv");
  });
  Random Rng(1);
  auto Allowed = [&](const Program &P) {
    return count_if(seq(1000), [&](int) { return Steer->allows(P, Rng); });
  };
  EXPECT_EQ(Allowed(Good), 1000);
  EXPECT_THAT(Allowed(Bad), testing::AllOf(testing::Gt(0), testing::Lt(50)));
  // A similar form is suspect, but may hold another bug.
  EXPECT_THAT(Allowed(With("udiv", 2)),
              testing::AllOf(testing::Gt(200), testing::Lt(400)));
}

} // namespace
} // namespace lanefuzz
