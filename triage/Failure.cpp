#include "triage/Failure.h"

#include "ir/FunctionEditor.h"
#include "ir/MainOperations.h"
#include "ir/Mir.h"
#include "oracles/Evidence.h"
#include "oracles/Excuse.h"
#include "oracles/Judge.h"
#include "support/Process.h"
#include "triage/Carving.h"
#include "triage/reduce/MirReducer.h"
#include "triage/reduce/Reducer.h"

using namespace llvm;

namespace lanefuzz {

Failure Failure::judged(Program P, const Toolchain &Tools,
                        const Effort &Wanted) {
  Diagnosis Found = judge(Tools, P, Wanted);
  if (Found.FailsWith)
    P.Config = *Found.FailsWith;
  return {std::move(P), std::move(Found)};
}

absl::StatusOr<Failure> Failure::of(const Input &In, const Toolchain &Tools) {
  LET_OR_RETURN(Whole, readInput(Tools, In));
  if (std::optional<Program> Part = In.Ir.size() > Megabyte && !isMir(In.Config)
                                        ? distinctFunctions(Whole)
                                        : std::nullopt)
    if (Diagnosis Found = judgeCompile(Tools, Part->toInput());
        Found.isFinding())
      return Failure{std::move(*Part), std::move(Found)};
  Effort Wanted = Effort::full(Tools);
  Wanted.Original = &In;
  Failure Result = judged(std::move(Whole), Tools, Wanted);
  if (std::optional<Failure> Part =
          Result.Found.IsOfWholeProgram
              ? carveWrongCode(Result.P, Tools, Tools.after(absl::Seconds(40)))
              : std::nullopt)
    return std::move(*Part);
  // Most of a backend is the same for every system, and only Linux's code runs.
  if (Tools.Executes && Result.Found.passed() && !isMir(In.Config) &&
      !isLoadable(Result.P.Config)) {
    Input ForLinux = In;
    ForLinux.Config.set("mtriple", linuxTripleOf(Result.P.Config));
    if (absl::StatusOr<Failure> Other = of(ForLinux, Tools);
        Other.ok() && Other->Found.Kind == Verdict::Miscompile)
      return Other;
  }
  Result.appeal(Tools, Tools.after(absl::Seconds(30)));
  return Result;
}

absl::StatusOr<Failure> Failure::recall(const Input &In, StringRef Signature,
                                        const Toolchain &Tools) {
  if (Diagnosis Found =
          In.Ir.size() > Megabyte ? Diagnosis() : compileOnce(Tools, In);
      Found.Signature == Signature) {
    LET_OR_RETURN(Parsed, Program::parse(In));
    return Failure{std::move(Parsed), std::move(Found)};
  }
  Toolchain Suited = Tools;
  Suited.Executes = Signature.starts_with(nameOf(Verdict::Miscompile));
  return of(In, Suited);
}

static size_t countBodies(const Program &P) {
  return count_if(P.module(),
                  [](const Function &F) { return !F.isDeclaration(); });
}

void Failure::appeal(const Toolchain &Tools, Deadline End) {
  std::optional<Failure> FirstExcused;
  while (Found.Excuse && !stopRequested()) {
    Failure Small = {P.clone(), Found.Excused ? *Found.Excused : Found, Source};
    // Where LLVM cites the rule itself, every reduction would still break it.
    const bool IsSettled = !Found.Excused || Small.reduce(Tools, End);
    if (Found.Excused)
      Small.Found = excuseIfMisuse(Tools, Small.P, std::move(Small.Found));
    if (Small.Found.isFinding()) {
      *this = std::move(Small);
      return;
    }
    if (!IsSettled)
      Small.Found.Title +=
          "; the reduction that would show whether that matters was cut short";
    if (!FirstExcused)
      FirstExcused = std::move(Small);

    const Program Rest = P.clone([&](const GlobalValue *Each) {
      return Each->getName() != Found.Function;
    });
    if (countBodies(Rest) == 0 || countBodies(Rest) == countBodies(P))
      break;
    dropUnusedDeclarations(Rest.module());
    Failure Others = judged(Rest.clone(), Tools, Effort::full(Tools));
    P = std::move(Others.P);
    Found = std::move(Others.Found);
  }
  if (FirstExcused && !Found.isFinding())
    *this = std::move(*FirstExcused);
}

void Failure::settleSignature(const Toolchain &Tools) {
  if (Found.isNamedByInput())
    reduce(Tools, Tools.after(absl::Minutes(1)));
}

/// What \p Candidate does in place of \p Original, whatever rules it breaks.
static Diagnosis retry(const Toolchain &Tools, const Program &Candidate,
                       const Diagnosis &Original, bool WithAllSets,
                       Deadline End) {
  WithAllSets |= Original.Call.Set >= CallPlan::FewSets;
  Diagnosis Now =
      Original.Kind == Verdict::Miscompile
          ? judgeExecution(Tools, Candidate,
                           {.Sets = WithAllSets ? 0 : CallPlan::FewSets,
                            .Bits = Original.Call.Bits,
                            .IsHasty = Original.Call.IsHasty},
                           /*RunsMain=*/false)
          : compileVariant(Tools, Candidate.toInput(), Original, End);
  if (Original.Kind == Verdict::ResultNumber && !Evidence(Now.Log).metLimit())
    Now = review(Tools, Candidate.toInput(), std::move(Now));
  return Now.Excused ? *Now.Excused : Now;
}

static const Machine &machineOf(const Program &P) {
  return Machine::of(P.Config, firstBodyOf(P));
}

bool Failure::reduce(const Toolchain &Tools, Deadline End,
                     function_ref<bool(const Program &)> Also) {
  // Nothing could tell whether a smaller program is still defined.
  if (Found.IsOfWholeProgram)
    return false;
  if (isMir(P.Config)) {
    auto Again = [&](const Program &Candidate) {
      return judge(Tools, Candidate,
                   {.Compiles = Effort::Passes::AsGiven,
                    .Calls = Found.Kind == Verdict::Miscompile
                                 ? std::optional(CallPlan())
                                 : std::nullopt});
    };
    if (std::optional<Program> Small = reduceMir(
            P, Found.Signature, Tools, End, [&](const Program &Candidate) {
              return Again(Candidate).repeats(Found) &&
                     (!Also || Also(Candidate));
            })) {
      Found = Again(*Small);
      P = std::move(*Small);
    }
    return !End.hasPassed();
  }
  // Waiting out the larger budget for every candidate would take too long.
  const bool RunsOutOfTime = Evidence(Found.Log).metLimit();
  auto ExcusesOf = [&](const Program &Subject, const Diagnosis &Failure) {
    return map_to_vector(RunsOutOfTime ? findBreaches(Subject)
                                       : findExcuses(Tools, Subject, Failure),
                         std::mem_fn(&Breach::Broken));
  };
  auto Broken = ExcusesOf(P, Found);
  bool WithAllSets = false;
  auto Fails = [&](const Program &Candidate) {
    Diagnosis Now = retry(Tools, Candidate, Found, WithAllSets, End);
    if (Now.Interrupted || !Now.repeats(Found))
      return false;
    // With less of a machine, the breach of a rule would be another.
    const auto Still = ExcusesOf(Candidate, Now);
    if (!all_of(Still,
                [&](const Rule *Each) { return is_contained(Broken, Each); }) ||
        (!Still.empty() &&
         (isFromClang(Candidate) != isFromClang(P) ||
          (countBodies(P) == 1 && &machineOf(Candidate) != &machineOf(P)))) ||
        (Also && !Also(Candidate)))
      return false;
    Broken = Still;
    Found = std::move(Now);
    return true;
  };

  // Knowing the function at fault saves searching for it.
  if (const Function *Failing = P.module().getFunction(Found.Function);
      Failing && countBodies(P) > 1)
    if (Program Part = P.extract(*Failing, Found.Kind == Verdict::Miscompile);
        Part.verify().ok() && Fails(Part))
      P = std::move(Part);

  // Without one argument the others get other values, so a step can seem to
  // mend wrong code. What is left is small enough to try more of them.
  if (Found.Kind == Verdict::Miscompile) {
    const bool HadAllSets = Found.Call.Set >= CallPlan::FewSets;
    if (!lanefuzz::reduce(P, Fails, End, /*KeepsCause=*/true))
      return false;
    WithAllSets = true;
    return HadAllSets || lanefuzz::reduce(P, Fails, End, /*KeepsCause=*/true);
  }
  if (!RunsOutOfTime)
    return lanefuzz::reduce(P, Fails, End);
  Failure Before = {P.clone(), Found, Source};
  const bool Finished = lanefuzz::reduce(P, Fails, End);
  const Diagnosis Checked = judgeCompile(Tools, P.toInput());
  if (!Checked.Interrupted &&
      !(Checked.Excused ? *Checked.Excused : Checked).repeats(Found))
    *this = std::move(Before);
  return Finished;
}

} // namespace lanefuzz
