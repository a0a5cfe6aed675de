#include "oracles/MirJudge.h"

#include "execution/harness/Harness.h"
#include "ir/MainOperations.h"
#include "ir/Mir.h"
#include "targets/Machine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefuzz {

static Flags withoutStages(Flags Config) {
  for (const char *Name : {"run-pass", "start-before", "start-after",
                           "stop-before", "stop-after", "simplify-mir"})
    Config.erase(Name);
  return Config;
}

Diagnosis reviewMir(const Toolchain &Tools, const Input &In, Diagnosis Found) {
  Input Idle = {withoutStages(In.Config), In.Ir};
  Idle.Config.set("run-pass", "none");
  Idle.Config.set("verify-machineinstrs");
  if (const Diagnosis Read = compileOnce(Tools, Idle);
      !Read.passed() && !Read.Interrupted)
    return {Verdict::Invalid, "",
            "the MIR is broken before any pass runs: " + Read.Title};
  // Some options exist only with assertions.
  if (compileOnce(Tools,
                  {In.Config, "---\nname: empty\nbody: |\n  bb.0:\n...\n"})
          .repeats(Found))
    return {Verdict::Invalid, "",
            "this llc fails with those options on any MIR: " + Found.Title};
  return Found;
}

static bool isStub(const Function &F) {
  const Instruction &First = F.front().front();
  return First.isTerminator() &&
         all_of(First.operand_values(),
                [](const Value *Each) { return isa<Constant>(Each); });
}

namespace {
/// Gives the object for one function of MIR, in place of that for its IR.
class MirObjects : public Compiler {
public:
  MirObjects(Compiler &Real, const Program &Whole, const MirFile::Function &Own,
             const Flags &Stages)
      : Compiler(Real.identity()), Real(Real), Whole(Whole), Own(Own),
        Config(withoutStages(Whole.Config).overriddenBy(Stages)) {
    Config.set("filetype", "obj");
  }

  CompileResult compile(const Input &In,
                        const CompileOptions &Options) override {
    const absl::StatusOr<Program> Asked = Program::parse(In);
    const Function *Body = Asked.ok() ? firstBodyOf(*Asked) : nullptr;
    return Body && !isStub(*Body) &&
                   !Body->getName().starts_with(Harness::EntryName)
               ? Real.compile(
                     {Config, MirFile::of(Whole)
                                  .only(Whole, Own, Body->getName().str())
                                  .text()},
                     Options)
               : Real.compile(In, Options);
  }

private:
  Compiler &Real;
  const Program &Whole;
  const MirFile::Function &Own;
  Flags Config;
};
} // namespace

Diagnosis executeMir(const Toolchain &Tools, const Program &P,
                     const CallPlan &Calls) {
  const StringRef Passes = passesOf(P.Config);
  Flags With, Without;
  for (const char *Name : {"start-before", "start-after"})
    if (P.Config.has(Name))
      With.set(Name, P.Config.get(Name).str());
  if (!Passes.empty() && Passes != "none") {
    With.set("start-before", Passes.split(',').first.str());
    Without.set("start-after", Passes.substr(Passes.rfind(',') + 1).str());
  }
  Diagnosis Found = {.WasRun = true};
  const SaveAndRestore Trusting(Tools.Emulators.Trusted, &Tools.Tested);
  const MirFile File = MirFile::of(P);
  for (const MirFile::Function &Each : File.Functions) {
    auto Decline = [&](const std::string &Why) {
      Found.Skipped.push_back(
          Unjudged::of(Each.Name, declined(Cause::MirUnlikeIr, Why)));
    };
    const Function *F = P.module().getFunction(Each.Name);
    if (!F || F->isDeclaration() || With.options().empty() || isStub(*F)) {
      Decline(With.options().empty() ? "its flags name no pass to start at"
                                     : "its IR is a stub");
      continue;
    }
    Program Alone = P.extract(*F);
    Alone.Config = withoutStages(P.Config);
    Alone.Config.erase("x");
    auto Run = [&](const Flags &Stages) {
      MirObjects Objects(Tools.Tested, P, Each, Stages);
      return std::move(Tools.Emulators.execute(&Alone, Objects, Calls).front());
    };
    Execution Ran = Run(With);
    if (!Ran.Wrong) {
      append_range(Found.Skipped, Ran.Skipped);
    } else if (const Execution Before =
                   Without.options().empty() ? Execution() : Run(Without);
               !Before.WasCompiled || Before.Wrong || !Before.Skipped.empty()) {
      Decline("it differs from its IR, and may do so before the pass too");
    } else {
      const std::string Subject =
          formatv("{0} on {1}", Passes, backendOf(P.Config).Name);
      return {.Kind = Verdict::Miscompile,
              .Signature = "miscompile: the pass " + Subject,
              .Title = "Wrong code from " + Subject,
              .Log = Ran.Wrong->Details,
              .Function = Each.Name,
              .WasRun = true};
    }
  }
  return Found;
}

} // namespace lanefuzz
