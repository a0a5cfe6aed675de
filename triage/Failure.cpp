#include "triage/Failure.h"

#include "codegen/Notes.h"
#include "oracles/Evidence.h"
#include "oracles/Miscompile.h"
#include "triage/reduce/Reducer.h"

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<Failure> Failure::of(const Input &In, const Toolchain &Tools,
                                    bool Execute) {
  LET_OR_RETURN(Whole, readInput(Tools, In));
  if (std::optional<Program> Part =
          In.Ir.size() > Megabyte ? distinctFunctions(Whole) : std::nullopt)
    if (Diagnosis Found = judge(Tools, Part->toInput()); Found.isFinding())
      return Failure{std::move(*Part), std::move(Found)};
  Diagnosis Found = judge(Tools, In);
  if (Execute && Found.Kind == Verdict::Ok && !Found.Interrupted)
    Found = judgeExecution(Tools, Whole);
  return Failure{std::move(Whole), std::move(Found)};
}

absl::StatusOr<Failure> Failure::recall(const Input &In, StringRef Signature,
                                        const Toolchain &Tools) {
  if (Diagnosis Found =
          In.Ir.size() > Megabyte ? Diagnosis() : compileOnce(Tools, In);
      Found.Signature == Signature) {
    LET_OR_RETURN(Parsed, Program::parse(In));
    return Failure{std::move(Parsed), std::move(Found)};
  }
  return of(In, Tools, Signature.starts_with(nameOf(Verdict::Miscompile)));
}

void Failure::settleSignature(const Toolchain &Tools) {
  if (Found.isNamedByInput())
    reduce(Tools, Tools.after(absl::Minutes(1)));
}

bool Failure::reduce(const Toolchain &Tools, Deadline End,
                     function_ref<bool(const Program &)> Also) {
  // Waiting out the larger budget for every candidate would take too long.
  const bool RunsOutOfTime = Evidence(Found.Log).metLimit();
  const bool IsMiscompile = Found.Kind == Verdict::Miscompile;
  auto Retry = [&](const Program &Candidate) {
    if (IsMiscompile)
      return judgeExecution(Tools, Candidate);
    const Input In = Candidate.toInput();
    Diagnosis Now = compileVariant(Tools, In, Found, End);
    const bool MayMatch =
        Now.repeats(Found) || Found.Kind == Verdict::ResultNumber;
    return MayMatch && !RunsOutOfTime ? review(Tools, In, std::move(Now)) : Now;
  };
  auto Fails = [&](const Program &Candidate) {
    Diagnosis Now = Retry(Candidate);
    if (Now.Interrupted || !Now.repeats(Found) || (Also && !Also(Candidate)))
      return false;
    Found = std::move(Now);
    return true;
  };

  // LLVM says which function it failed in, which saves searching for it.
  const Function *Failing =
      P.module().getFunction(Evidence(Found.Log).Function);
  if (Failing && count_if(P.module(), [](const Function &F) {
                   return !F.isDeclaration();
                 }) > 1)
    if (Program Part = P.extract(*Failing); Part.verify().ok() && Fails(Part))
      P = std::move(Part);

  if (!RunsOutOfTime)
    return lanefuzz::reduce(P, Fails, End);
  Failure Before = {P.clone(), Found};
  const bool Finished = lanefuzz::reduce(P, Fails, End);
  if (const Diagnosis Checked = judge(Tools, P.toInput());
      !Checked.Interrupted && !Checked.repeats(Found))
    *this = std::move(Before);
  return Finished;
}

} // namespace lanefuzz
