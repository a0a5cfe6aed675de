#include "triage/Failure.h"

#include "codegen/Notes.h"
#include "oracles/Evidence.h"
#include "triage/reduce/Reducer.h"

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<Failure> Failure::of(const Input &In, Judge &Court,
                                    bool Execute) {
  LET_OR_RETURN(Whole, Court.read(In));
  if (std::optional<Program> Part =
          In.Ir.size() > Megabyte ? distinctFunctions(Whole) : std::nullopt)
    if (Diagnosis Found = Court.judge(Part->toInput()); Found.isFinding())
      return Failure{std::move(*Part), std::move(Found)};
  Diagnosis Found = Court.judge(In);
  if (Execute && Found.Kind == Verdict::Ok && !Found.Interrupted)
    Found = Court.execute(Whole);
  return Failure{std::move(Whole), std::move(Found)};
}

absl::StatusOr<Failure> Failure::recall(const Input &In, StringRef Signature,
                                        Judge &Court) {
  if (Diagnosis Found =
          In.Ir.size() > Megabyte ? Diagnosis() : Court.glance(In);
      Found.Signature == Signature) {
    LET_OR_RETURN(Parsed, Program::parse(In));
    return Failure{std::move(Parsed), std::move(Found)};
  }
  return of(In, Court, Signature.starts_with(nameOf(Verdict::Miscompile)));
}

void Failure::settleSignature(Judge &Court) {
  if (Found.Kind == Verdict::Miscompile)
    reduce(Court, absl::Now() + absl::Minutes(1));
}

bool Failure::reduce(Judge &Court, absl::Time Deadline,
                     function_ref<bool(const Program &)> Also) {
  // Waiting out the larger budget for every candidate would take too long.
  const bool RunsOutOfTime = Evidence(Found.Log).metLimit();
  const bool IsMiscompile = Found.Kind == Verdict::Miscompile;
  auto Retry = [&](const Program &Candidate) {
    if (IsMiscompile)
      return Court.execute(Candidate);
    const Input In = Candidate.toInput();
    Diagnosis Now = Court.glanceAtVariant(In, Found, Deadline);
    const bool MayMatch =
        Now.Signature == Found.Signature || Found.Kind == Verdict::ResultNumber;
    return MayMatch && !RunsOutOfTime ? Court.review(In, std::move(Now)) : Now;
  };
  auto Fails = [&](const Program &Candidate) {
    Diagnosis Now = Retry(Candidate);
    const bool IsSame = IsMiscompile ? Now.Kind == Found.Kind
                                     : Now.Signature == Found.Signature;
    if (Now.Interrupted || !IsSame || (Also && !Also(Candidate)))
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
    return lanefuzz::reduce(P, Fails, Deadline);
  Failure Before = {P.clone(), Found};
  const bool Finished = lanefuzz::reduce(P, Fails, Deadline);
  if (const Diagnosis Checked = Court.judge(P.toInput());
      !Checked.Interrupted && Checked.Signature != Found.Signature)
    *this = std::move(Before);
  return Finished;
}

} // namespace lanefuzz
