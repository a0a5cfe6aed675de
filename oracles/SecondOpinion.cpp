#include "oracles/SecondOpinion.h"

#include "codegen/Notes.h"
#include "ir/MainOperations.h"
#include "oracles/Evidence.h"
#include "oracles/Judge.h"

using namespace llvm;

namespace lanefuzz {

bool needsAssertions(const Diagnosis &Failure) {
  return Failure.isFinding() &&
         (Failure.ProbeOnly || Evidence(Failure.Log).IsAssertion);
}

bool Opinion::confirms(const Diagnosis &Ours) const {
  if (!Found)
    return false;
  if (isEndless(Ours.Kind))
    return isEndless(Found->Kind);
  // Without the probe, a wrong result number may look like any assertion.
  const bool SameKind =
      Ours.Kind == Found->Kind ||
      (Ours.Kind == Verdict::ResultNumber && Found->Kind == Verdict::Assertion);
  return SameKind && (Ours.Kind == Verdict::Crash || Ours.Gist == Found->Gist);
}

Opinion askAbout(const Toolchain &Tools, const Program &P,
                 const Diagnosis &Expected) {
  // What is known not to end need not be waited for as long.
  const unsigned Patience = !isEndless(Expected.Kind) ? FullPatience
                            : Evidence(Expected.Log).Ending == note::DagLoop
                                ? 2
                                : 4;
  Effort Wanted = {.Compiles = Effort::Passes::AsGiven,
                   .Reviews = false,
                   .Options = {.Patience = Patience}};
  if (Expected.Kind == Verdict::Miscompile ||
      (!Expected.isFinding() && Tools.Executes))
    Wanted.Calls = {std::max(Tools.ArgumentSets, CallPlan::ManySets)};
  Diagnosis Found = judge(Tools, P, Wanted);
  if (Found.Interrupted)
    return {std::nullopt, "interrupted"};
  if (Found.Kind == Verdict::Invalid)
    return {std::nullopt, Found.Title};
  if (Found.Kind == Verdict::Unsupported)
    return {std::nullopt, "it does not support the input: " + Found.Title};
  // The call that shows a known failure is made, whichever blocks are not
  // reached.
  if (Found.outcome() == Outcome::NotJudged &&
      (Found.declined() || !Expected.isFinding()))
    return {std::nullopt,
            "its code cannot be judged: " +
                (Found.declined() ? *Found.declined() : Found.Skipped.front())
                    .Message};
  // An llc refuses the names that it does not know, but the linked LLVM ignores
  // them.
  const bool IsLinked = Tools.isLinkedTheSubject();
  if (const absl::Status Names = checkMachine(P.Config);
      IsLinked && Found.passed() && !Names.ok())
    return {std::nullopt, messageOf(Names)};
  if (!Found.isFinding() && !Tools.Tested.identity().HasAssertions &&
      needsAssertions(Expected) && !(IsLinked && Expected.ProbeOnly))
    return {std::nullopt, "it lacks the assertions that the failure needs"};
  return {std::move(Found)};
}

/// Why the pass of \p P says nothing of \p Expected, or nothing.
static std::string findEvasion(const Toolchain &Tools, const Program &P,
                               const Diagnosis &Expected) {
  const Input In = P.toInput();
  auto Compile = [&](StringRef Options, const Input &Subject) {
    return Tools.Tested.compile(
        {Subject.Config.overriddenBy(Flags::fromString(Options)), Subject.Ir},
        {.KeepOutput = true, .Patience = FullPatience});
  };
  const bool FailsAfterFallback =
      !Evidence(Expected.Log).note(note::Phase).empty();
  if (usesGlobalIsel(P.Config) && !FailsAfterFallback &&
      !Compile("-global-isel -global-isel-abort=1", In).Succeeded)
    return "it falls back to SelectionDAG";
  if (!P.Config.triple().isOSBinFormatELF())
    return "";
  const CompileResult Assembly = Compile("-filetype=asm", In);
  // The assembler sees only the flags, so they get the functions' features too.
  Program Wrapper = P.emptySibling();
  for (const Function &F : P.module()) {
    Flags Own;
    Own.set("mattr",
            F.getFnAttribute("target-features").getValueAsString().str());
    if (F.hasFnAttribute("target-cpu"))
      Own.set("mcpu", F.getFnAttribute("target-cpu").getValueAsString().str());
    Wrapper.Config = Own.overriddenBy(Wrapper.Config);
  }
  Wrapper.module().setModuleInlineAsm(Assembly.Output);
  return Assembly.Succeeded && Compile("-filetype=obj", In).Succeeded &&
                 Compile("-filetype=obj", Wrapper.toInput()).Succeeded
             ? ""
             : "its code does not assemble";
}

Opinion askOlder(const Toolchain &Tools, const Program &P,
                 const Diagnosis &Expected) {
  const Opinion Answer = askAbout(Tools, P, Expected);
  const std::string Evasion =
      Answer.passes() ? findEvasion(Tools, P, Expected) : "";
  return Evasion.empty() ? Answer : Opinion{std::nullopt, Evasion};
}

} // namespace lanefuzz
