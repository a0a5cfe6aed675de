#include "mutators/mutate/Mutations.h"

#include "ir/MainOperations.h"
#include "mutators/Mutator.h"
#include "support/Pattern.h"
#include "tests/Fixtures.h"

using namespace llvm;

namespace lanefuzz {
namespace {

class NearMissTest : public testing::Test {
protected:
  NearMissTest() {
    Mutations.Sources.PickDonor = [this] { return Donor; };
  }

  Program plain() {
    return Mutations.grow(Program(Configs.pick(Rng)), Purpose::PlainGrowth, 3)
        .P;
  }
  std::optional<Program> start(StringRef Name, const Flags &Config) {
    Program Empty(Config);
    FunctionEditor::createEmpty(Empty.module());
    return Mutations.apply(mutationNamed(Name), Empty);
  }

  /// Whether the row \p Name ever turns the shape into text that has \p Wanted.
  bool reaches(StringRef Name, const char *Wanted,
               const Program *From = nullptr) {
    const MutationKind &Kind = mutationNamed(Name);
    return any_of(seq(400), [&](int) {
      const std::optional<Program> Miss =
          Mutations.apply(Kind, From ? *From : Shape);
      return Miss && occurs(Miss->toText(), RE2(Wanted));
    });
  }

  const Configurations Configs = must(Configurations::create({}));
  TargetIntrinsics Intrinsics{[](const Program &) { return true; }};
  Random Rng{1};
  Mutator Mutations{Configs, Intrinsics, Rng};
  const Program Shape =
      programOf(R"(define <4 x i32> @f(<4 x i8> %a, <4 x i8> %b) {
    %x = zext <4 x i8> %a to <4 x i32>
    %y = zext <4 x i8> %b to <4 x i32>
    %d = sub nsw <4 x i32> %x, %y
    %c = icmp slt <4 x i32> %d, <i32 7, i32 7, i32 7, i32 7>
    %s = select <4 x i1> %c, <4 x i32> %d, <4 x i32> %x
    %r = shufflevector <4 x i32> %s, <4 x i32> poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
    ret <4 x i32> %r })");
  const Input Donor =
      programOf(R"(define <8 x i16> @g(<8 x i16> %a, <8 x i16> %b) {
    %r = udiv <8 x i16> %a, %b
    ret <8 x i16> %r })")
          .toInput();
};

TEST_F(NearMissTest, EachRowReachesItsKindOfNeighbour) {
  for (const auto &[Name, Wanted] :
       {std::pair("signedness", "(?s)= sext.*= zext"),
        {"signedness", "(?s)= sext.*= sext"},
        {"signedness", "icmp ult"},
        {"swap", "sub nsw <4 x i32> %y, %x"},
        {"shift-predicate", "icmp sle"},
        {"drop-flag", "sub <4"},
        {"nudge-constant", "i32 8[,)]"},
        {"nudge-constant", "i32 7, i32 poison"},
        {"nudge-mask", "<i32 1, i32 0, i32 3, i32 3>"},
        {"scale-types", "<2 x i16> .* to <2 x i64>"},
        {"scale-types", "zext <8 x i8>"},
        {"split-cast", "(?s)sext <4 x i8> .*zext <4 x i16>"},
        {"cast-source", "zext <4 x i16>"},
        {"reinterpret", "(?s)sub <2 x i64>.*bitcast <2 x i64>"},
        {"late-constant", "(?s)call <4 x i32> @llvm.*store <4 x i32> %d"},
        {"repeat", "(?s)= sub.*= sub"},
        {"add-use", "store <4 x i32> %d"},
        {"sink", "icmp slt i\\d+ %\\w+, 0\n.*br i1"},
        {"sink", "and i\\d+ %\\w+, 4\n.*icmp eq.*\n.*br i1"},
        {"source", "trunc <4 x i16> .* to <4 x i8>"},
        {"tie", "sub nsw <4 x i32> %x, (splat|<i32)"},
        {"parts", "(?s)zext <2 x i8>.*zext <2 x i8>.*sub nsw <2 x i32>"},
        {"parts", "(?s)sub nsw i32.*insertelement"},
        {"respell", "(?s)sext <4 x i8>.*and <4 x i32>"},
        {"respell", "shufflevector <8 x i32>"},
        {"chain", "udiv <4 x i8>"}})
    EXPECT_TRUE(reaches(Name, Wanted)) << Name << ": " << Wanted;
}

TEST_F(NearMissTest, AConversionKeepsItsLanes) {
  const Program Converts = programOf(R"(define <2 x i64> @f(<2 x float> %a) {
    %r = call <2 x i64> @llvm.fptosi.sat.v2i64.v2f32(<2 x float> %a)
    ret <2 x i64> %r })");
  EXPECT_FALSE(reaches("reinterpret", "bitcast", &Converts));
}

TEST_F(NearMissTest, AMovedAddressMeetsWhatWasLoaded) {
  const Program Load = programOf(R"(define i64 @f(ptr %p, i64 %b) {
    %a = load i64, ptr %p
    %r = xor i64 %a, %b
    ret i64 %r })");
  EXPECT_TRUE(
      reaches("advance-pointer", R"((?s)ptrtoint.*xor i64 %a, %\d)", &Load));
}

TEST_F(NearMissTest, CallsChangeTheirCalleeLengthPassthruAndPolicy) {
  const Program Call = programOf(
      R"(define <vscale x 2 x i32> @f(<vscale x 2 x i32> %a, <vscale x 2 x i1> %m, i64 %n) {
    %r = call <vscale x 2 x i32> @llvm.riscv.vadd.mask.nxv2i32.nxv2i32.i64(<vscale x 2 x i32> %a, <vscale x 2 x i32> %a, <vscale x 2 x i32> %a, <vscale x 2 x i1> %m, i64 %n, i64 1)
    ret <vscale x 2 x i32> %r })",
      Rvv);
  for (const auto &[Name, Wanted] :
       {std::pair("callee", "call .*vsub.mask"),
        {"callee", R"(call .*vadd.*i64 [023]\))"},
        {"length", "%m, i64 2,"},
        {"undefined", R"(\(<vscale x 2 x i32> poison)"},
        {"chain-call", "(?s)call .*call .*i64 %n"}})
    EXPECT_TRUE(reaches(Name, Wanted, &Call)) << Name << ": " << Wanted;
}

/// What \p P returns for arguments that follow from \p Seed.
MaybeLanes resultOf(const Program &P, uint64_t Seed) {
  const Function &F = *firstBodyOf(P);
  std::vector<Lanes> Arguments;
  Random Bits(Seed);
  for (const Argument &Each : F.args())
    for (Lane &One :
         Arguments.emplace_back(unknownValue(Each.getType(), /*VScale=*/2)))
      One = {APInt(64, Bits.bits()).zextOrTrunc(One.Bits.getBitWidth())};
  Memory Heap(P.module().getDataLayout(), 0, nullptr);
  Environment World = {/*VScale=*/2, Heap};
  const absl::StatusOr<Evaluator> Reference = Evaluator::of(P.module());
  return Reference.ok() ? Reference->run(F, Arguments, World) : std::nullopt;
}

TEST_F(NearMissTest, RespellingKeepsTheResult) {
  unsigned Compared = 0;
  for (const uint64_t Seed : seq(1500)) {
    const Program Old = plain();
    const Function &F = *firstBodyOf(Old);
    if (occurs(Old.toText(), compiled("ptr|llvm.(riscv|aarch64)")))
      continue;
    const std::optional<Program> New =
        Mutations.apply(mutationNamed(Seed % 2 ? "parts" : "respell"), Old);
    if (!New || firstBodyOf(*New)->getFunctionType() != F.getFunctionType())
      continue;
    const MaybeLanes Before = resultOf(Old, Seed), After = resultOf(*New, Seed);
    for (size_t Index = 0; Before && After && Index < Before->size(); ++Index)
      if (const Lane &One = (*Before)[Index], &Other = (*After)[Index];
          One.Known && Other.Known && !One.IsOpenNaN && !Other.IsOpenNaN) {
        ASSERT_EQ(One.Bits, Other.Bits) << Old.toText() << New->toText();
        Compared += Index == 0;
      }
  }
  EXPECT_GT(Compared, 100U);
}

TEST_F(NearMissTest, TreesPutEverydayOperationsInEveryOrder) {
  const unsigned Everyday[] = {Instruction::Add,          Instruction::Mul,
                               Instruction::LShr,         Instruction::SExt,
                               Instruction::ZExt,         Instruction::Trunc,
                               Instruction::ShuffleVector};
  std::set<std::pair<unsigned, unsigned>> Pairs;
  constexpr unsigned Tries = 2500;
  size_t Made = 0, Size = 0;
  for (unsigned Try = 0; Try < Tries; ++Try)
    if (const std::optional<Program> Tree = start("tree", Configs.pick(Rng))) {
      ++Made;
      Size += countInstructions(Tree->module());
      for (const Instruction &I : instructions(*firstBodyOf(*Tree)))
        for (const Value *Operand : I.operand_values())
          Pairs.emplace(I.getOpcode(), Operator::getOpcode(Operand));
    }
  EXPECT_GT(Made, Tries * 3 / 4);
  EXPECT_LT(Size, 10 * Made);
  for (const unsigned User : Everyday)
    for (const unsigned Used : Everyday)
      EXPECT_TRUE(Pairs.contains({User, Used}))
          << Instruction::getOpcodeName(User) << " of "
          << Instruction::getOpcodeName(Used);
}

TEST_F(NearMissTest, ASketchIsWrittenWithTheConstantsOfItsWidths) {
  const Sketch Clamped = {
      {{{"llvm.umin"}}, {{"lshr"}}, {{"add"}}, {{"zext"}, true}}, {8}};
  Mutations.Sources.Sketches = Clamped;
  const Flags Config = Flags::fromString(Neon);
  const RE2 Whole(
      R"((?s)zext <\d+ x i8>.*zext <\d+ x i8>.* add .* lshr .*umin.*i\d+ 255\b)");
  EXPECT_GT(count_if(seq(2000),
                     [&](int) {
                       const std::optional<Program> Made =
                           start("sketch", Config);
                       return Made && occurs(Made->toText(), Whole);
                     }),
            20);
}

TEST_F(NearMissTest, LongWalksStayValid) {
  unsigned Made = 0;
  for (unsigned Walk = 0; Walk < 60; ++Walk) {
    Program Current = Walk % 2 ? Shape.clone() : plain();
    for (unsigned Step = 0; Step < 40; ++Step)
      if (std::optional<Mutant> Next =
              Mutations.mutate(Current, Purpose::NearMiss)) {
        Current = std::move(Next->P);
        ++Made;
      }
    EXPECT_TRUE(Program::parse({Current.Config, Current.toText()}).ok())
        << Current.toText();
  }
  EXPECT_GT(Made, 600U);
}

} // namespace
} // namespace lanefuzz
