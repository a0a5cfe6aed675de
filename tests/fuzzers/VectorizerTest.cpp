#include "mutators/generate/ScalarCode.h"
#include "oracles/Optimizer.h"
#include "support/Pattern.h"
#include "tests/Fixtures.h"

using namespace llvm;

namespace lanefuzz {
namespace {

TEST(Vectorizers, ChangeMuchOfTheScalarCodeAndKeepItsMeaning) {
  const LinkedToolchain Tools;
  for (const char *Options : {Neon, Sve, Rvv}) {
    Random Rng(1);
    unsigned Changed = 0;
    for (unsigned Round = 0; Round < 30; ++Round) {
      const Program Scalar = writeScalarCode(Flags::fromString(Options), Rng);
      ASSERT_TRUE(Scalar.verify().ok()) << Scalar.toText();
      const absl::StatusOr<Program> Vector = vectorized(Tools, Scalar);
      Changed += Vector.ok() && StringRef(Vector->toText()).contains(" x ");
      if (Round < 8)
        EXPECT_EQ(findOptimizerFault(Tools, Scalar), "") << Scalar.toText();
    }
    EXPECT_GE(Changed, 10U) << Options;
  }
}

/// Stands for a vectorizer that gets a constant wrong.
class WrongVectorizer : public Sandbox {
public:
  CompileResult compile(const Input &In,
                        const CompileOptions &Options) override {
    CompileResult Result = Sandbox::compile(In, Options);
    if (Options.Vectorize)
      Result.Output =
          replaceAll(must(Program::parse({In.Config, Result.Output})).toText(),
                     "12345", "54321");
    return Result;
  }
};

TEST(Vectorizers, AreBlamedForTheirOwnFault) {
  WrongVectorizer Wrong;
  const Program Scalar = programOf(
      "define i32 @f(i32 %a) {\n%r = xor i32 %a, 12345\nret i32 %r\n}");
  EXPECT_THAT(findOptimizerFault(LinkedToolchain().testing(Wrong), Scalar),
              HasSubstr("Expected"));
}

} // namespace
} // namespace lanefuzz
