#include "tests/Fixtures.h"

#include "compat/Version.h"
#include "fuzzers/search/InputWriter.h"
#include "oracles/Diagnose.h"
#include "sandbox/HookCheck.h"
#include "support/Pattern.h"
#include "support/Process.h"
#include "tests/Fakes.h"
#include "tests/Faults.h"
#include <csignal>
#include <sys/prctl.h>
#include <sys/resource.h>

using namespace llvm;

namespace lanefuzz {
namespace {

const char *const Sum = "define <4 x i32> @f(<4 x i32> %a) {\n  %r = mul <4 x "
                        "i32> %a, %a\n  ret <4 x i32> %r\n}\n";

std::string assemblyOfLlc(const Input &In) {
  std::vector<std::string> Command = In.Config.arguments();
  Command.insert(Command.begin(), llcPath());
  return must(runProgram(Command, In.Ir)).Output;
}

TEST(Pipeline, PrintsWhatLlcPrints) {
  LinkedToolchain Tools;
  for (const TargetFamily *Target : families()) {
    InputWriter Writer(must(Configurations::create({Target})), Tools, 5);
    unsigned Compared = 0;
    for (unsigned Count = 0; Count < 160 && Compared <= 75; ++Count) {
      const Program P = Writer.generate();
      const Input In = {P.Config, P.toText()};
      const CompileResult Ours = Tools.Tested.compile(In, {.KeepOutput = true});
      if (!Ours.Succeeded)
        continue;
      ++Compared;
      EXPECT_EQ(Ours.Output, assemblyOfLlc(In)) << In.Ir;
    }
    EXPECT_GT(Compared, 75U);
  }
}

TEST(Pipeline, OneBackendLeavesNoTraceInAnother) {
  LinkedToolchain Tools;
  const char *const Clamp = R"(define i32 @f(i32 %a, ptr %p) {
    %low = call i32 @llvm.smax.i32(i32 %a, i32 0)
    %byte = trunc i32 %low to i8
    %sign = ashr i8 %byte, 7
    %wide = sext i8 %sign to i32
    %old = atomicrmw xchg ptr %p, i32 %wide acq_rel
    ret i32 %old })";
  for (const char *Name : {"aarch64", "riscv32", "aarch64", "riscv64"}) {
    const Input In = {Flags::fromString(std::string("-mtriple=") + Name +
                                        " -global-isel -global-isel-abort=0"),
                      Clamp};
    EXPECT_EQ(Tools.Tested.compile(In, {.KeepOutput = true}).Output,
              assemblyOfLlc(In));
  }
}

TEST(Pipeline, AFastCompileChangesNoCodeAndNoVerdict) {
  LinkedToolchain Tools;
  Sandbox Fast({.Fast = true});
  for (const TargetFamily *Target : families()) {
    InputWriter Writer(must(Configurations::create({Target})), Tools, 6);
    for (unsigned Count = 0; Count < 100; ++Count) {
      Program P = Writer.Mutations
                      .grow(Program(baseConfig(*Target)), Purpose::Growth, 4)
                      .P;
      if (Count % 2)
        P.Config = withStrictChecks(P.Config);
      const CompileResult Quick =
                              Fast.compile(P.toInput(), {.KeepOutput = true}),
                          Careful = Tools.Tested.compile(P.toInput(),
                                                         {.KeepOutput = true});
      // A printer that is used again knows which section it is in.
      EXPECT_EQ(replaceAll(Quick.Output, "\t\\.text\n", ""),
                replaceAll(Careful.Output, "\t\\.text\n", ""))
          << P.toText();
      EXPECT_EQ(diagnose(Quick.Log).Signature, diagnose(Careful.Log).Signature)
          << P.toText();
    }
  }
}

TEST(Pipeline, InAFastCompileMachineCodeIsVerifiedLessOften) {
  const Input In = inputOf(
      Sum, std::string(Neon) + " -verify-machineinstrs -debug-pass=Structure");
  auto Verifiers = [&](bool Fast) {
    return StringRef(Sandbox({.Fast = Fast}).compile(In, {}).Log)
        .count("Verify generated machine code");
  };
  EXPECT_GT(Verifiers(true), 2U);
  EXPECT_LT(Verifiers(true), Verifiers(false) / 4);
}

TEST(Pipeline, FlagsThatNeedAFunctionsFeaturesOutliveTheWorker) {
  const Input In =
      inputOf(R"(define void @f() "target-features"="+sme" { ret void })",
              "-mtriple=aarch64-linux-gnu -force-streaming");
  Sandbox Child;
  for (unsigned Count = 0; Count < 30; ++Count)
    ASSERT_TRUE(Child.compile(In, {}).Succeeded);
  EXPECT_TRUE(Child.compile(In, {.FreshProcess = true}).Succeeded);
}

TEST(Pipeline, InAFastCompileMostFailuresSpareTheProcess) {
  Sandbox Child({.Hooks = faultyPass([](Function &F) {
                   errs() << getpid() << "\n";
                   if (F.getName() == "fatal")
                     report_fatal_error("out of luck");
                   if (F.getName() == "crash")
                     raise(SIGSEGV);
                   if (F.getName() == "greedy")
                     errs() << safe_malloc(size_t{1} << 40);
                   if (F.getName() == "leaky")
                     for (;;)
                       errs() << safe_malloc(size_t{1} << 26);
                   if (F.getName() == "endless")
                     raise(SIGPROF);
                 }),
                 .Fast = true});
  auto ProcessAfter = [&](const std::string &Name, Verdict Expected) {
    auto Log = [&](const std::string &Function) {
      return Child
          .compile(inputOf("define void @" + Function + "() { ret void }"), {})
          .Log;
    };
    EXPECT_EQ(diagnose(Log(Name)).Kind, Expected);
    return Log("fine");
  };
  const std::string First = ProcessAfter("fine", Verdict::Ok);
  EXPECT_EQ(ProcessAfter("fatal", Verdict::FatalError), First);
  EXPECT_EQ(ProcessAfter("fatal", Verdict::FatalError), First);
  EXPECT_EQ(ProcessAfter("crash", Verdict::Crash), First);
  EXPECT_EQ(ProcessAfter("greedy", Verdict::OutOfMemory), First);
  const std::string Second = ProcessAfter("leaky", Verdict::OutOfMemory);
  EXPECT_NE(Second, First);
  EXPECT_NE(ProcessAfter("endless", Verdict::Hang), Second);
}

TEST(Pipeline, ADismissedWorkerIsReplaced) {
  Sandbox Child(
      {.Hooks = faultyPass([](Function &) { errs() << getpid() << "\n"; })});
  const std::string First = Child.compile(inputOf(Sum), {}).Log;
  ASSERT_EQ(Child.compile(inputOf(Sum), {}).Log, First);
  Child.startAfresh();
  const CompileResult Next = Child.compile(inputOf(Sum), {});
  EXPECT_TRUE(Next.Succeeded);
  EXPECT_NE(Next.Log, First);
}

TEST(Pipeline, ADeadlineInterruptsOnlyItsOwnCompile) {
  Sandbox Child({.Hooks = faultyPass([](Function &F) {
                   if (F.getName() == "stuck")
                     pause();
                 })});
  EXPECT_TRUE(Child
                  .compile(inputOf("define void @stuck() { ret void }"),
                           {.MaxWait = absl::ZeroDuration()})
                  .Interrupted);
  EXPECT_TRUE(Child.compile(inputOf(Sum), {}).Succeeded);
}

TEST(Pipeline, AnswersWheneverItsWorkerIsKilled) {
  Sandbox Child;
  const Input In = inputOf(Sum);
  // Without code generation, many kills land in the handover itself.
  for (unsigned Round = 0; Round < 2000; ++Round) {
    const CompileResult Result = Child.compile(
        In, {.ReadOnly = true, .MaxWait = absl::Microseconds(Round % 100)});
    ASSERT_TRUE(Result.Interrupted || Result.Succeeded) << Result.Log;
    ASSERT_TRUE(Child.compile(In, {.ReadOnly = true}).Succeeded);
  }
}

TEST(Pipeline, OptionsDoNotLeakIntoTheNextInput) {
  Sandbox Child;
  for (const char *Extra :
       {"", "-regalloc=basic", "", "-O0", "-aarch64-neon-syntax=apple", "",
        "-global-isel", ""}) {
    const Input In = inputOf(Sum, std::string(Neon) + " " + Extra);
    EXPECT_EQ(Child.compile(In, {.KeepOutput = true}).Output, assemblyOfLlc(In))
        << Extra;
  }
}

TEST(Pipeline, InlineAssemblyCannotReadAFile) {
  const CompileResult Result =
      Sandbox().compile(inputOf("module asm \".incbin \\22" LANEFUZZ_TESTS
                                "/CMakeLists.txt\\22\"\n",
                                std::string(Neon) + " -filetype=obj"),
                        {});
  EXPECT_FALSE(Result.Succeeded);
}

TEST(Probe, FeaturesRepeatAndTellInputsApart) {
  LinkedToolchain Tools;
  auto Features = [&](const std::string &Options) {
    return compileOnce(Tools, inputOf(Sum, Options), {{.Dag = true}}).Features;
  };
  EXPECT_THAT(Features(Neon), Not(IsEmpty()));
  EXPECT_EQ(Features(Neon), Features(Neon));
  EXPECT_NE(Features(Neon), Features(Rvv));
  EXPECT_THAT(Features(std::string(Neon) + " -global-isel"), Not(IsEmpty()));
}

TEST(Probe, EveryHookFires) {
  Sandbox Child;
  EXPECT_THAT(findSilentHooks(Child), IsEmpty());
}

TEST(Probe, HooksThatNeverFireAreNamed) {
  FakeCompiler Deaf;
  EXPECT_THAT(findSilentHooks(Deaf),
              testing::IsSupersetOf({"combine", "SplitVectorResult"}));
}

TEST(Sandbox, OutlivesTheProcessThatStartsItsWorkers) {
  Sandbox Child({.Hooks = faultyPass([](Function &) { errs() << getppid(); })});
  pid_t Supervisor = 0;
  ASSERT_TRUE(to_integer(StringRef(Child.compile(inputOf(Sum), {}).Log).trim(),
                         Supervisor));
  kill(Supervisor, SIGKILL);
  EXPECT_TRUE(Child.compile(inputOf(Sum), {}).Succeeded);
}

TEST(Sandbox, AWorkerDumpsNoCoreEvenToAPipe) {
  Sandbox Child({.Hooks = faultyPass([](Function &) {
                   rlimit Core = {};
                   getrlimit(RLIMIT_CORE, &Core);
                   errs() << (Core.rlim_cur == 1 ||
                              prctl(PR_GET_DUMPABLE) == 0);
                 })});
  EXPECT_EQ(Child.compile(inputOf(Sum), {}).Log, "1\n");
}

} // namespace
} // namespace lanefuzz
