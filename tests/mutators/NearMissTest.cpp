#include "mutators/near/NearMisses.h"

#include "ir/Subject.h"
#include "support/Pattern.h"
#include "tests/Fixtures.h"

using namespace llvm;

namespace lanefuzz {
namespace {

class NearMissTest : public testing::Test {
protected:
  /// Whether the row \p Name ever turns the shape into text that has \p Wanted.
  bool reaches(StringRef Name, const char *Wanted) {
    const MutationKind &Kind =
        Name == "chain"
            ? chainKind()
            : *find_if(nearMissKinds(), [&](const MutationKind &Each) {
                return Each.Name == Name;
              });
    return any_of(seq(400), [&](int) {
      const std::optional<Program> Miss = Mutations.apply(Kind, Shape, &Donor);
      return Miss && occurs(Miss->toText(), RE2(Wanted));
    });
  }

  const Configurations Configs = must(Configurations::create({}));
  TargetIntrinsics Intrinsics;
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
        {"predicate", "icmp sle"},
        {"drop-flag", "sub <4"},
        {"nudge-constant", "i32 8[,)]"},
        {"nudge-constant", "i32 7, i32 poison"},
        {"nudge-mask", "<i32 1, i32 0, i32 3, i32 3>"},
        {"scale-types", "<2 x i16> .* to <2 x i64>"},
        {"scale-types", "zext <8 x i8>"},
        {"split-cast", "(?s)sext <4 x i8> .*zext <4 x i16>"},
        {"cast-source", "zext <4 x i16>"},
        {"repeat", "(?s)= sub.*= sub"},
        {"second-use", "store <4 x i32> %d"},
        {"ends", "br i1"},
        {"chain", "udiv <4 x i8>"}})
    EXPECT_TRUE(reaches(Name, Wanted)) << Name << ": " << Wanted;
}

TEST_F(NearMissTest, LongWalksStayValid) {
  const ArrayRef<MutationKind> Kinds = nearMissKinds();
  unsigned Made = 0;
  for (unsigned Walk = 0; Walk < 60; ++Walk) {
    Program Current =
        Walk % 2 ? Shape.clone() : Mutations.generateShape(Configs.pick(Rng));
    for (unsigned Step = 0; Step < 40; ++Step)
      if (std::optional<Program> Next =
              Mutations.apply(Step % 8 ? Rng.pickWeighted(Kinds) : chainKind(),
                              Current, &Donor)) {
        Current = std::move(*Next);
        ++Made;
      }
    EXPECT_TRUE(Program::parse({Current.Config, Current.toText()}).ok())
        << Current.toText();
  }
  EXPECT_GT(Made, 600U);
}

} // namespace
} // namespace lanefuzz
