#include "triage/Retest.h"

#include "codegen/Backend.h"
#include "codegen/Machine.h"
#include "oracles/Evidence.h"
#include "support/Status.h"
#include "triage/Failure.h"

using namespace llvm;

namespace lanefuzz {

static Retested replay(const Finding &Record, const std::string &Path,
                       Judge &Court) {
  const bool IsMiscompile = Record.Verdict == nameOf(Verdict::Miscompile);
  const absl::StatusOr<Input> In = loadInput(Path);
  const absl::StatusOr<Failure> Now =
      In.ok() ? Failure::of(*In, Court, IsMiscompile) : In.status();
  if (!Now.ok())
    return {"cannot-tell", messageOf(Now.status())};
  const Diagnosis &Found = Now->Found;
  if (Found.isFinding())
    return {Found.Signature == Record.Signature ? "fails" : "fails-differently",
            Found.Title};
  if (Found.Interrupted || Found.Kind != Verdict::Ok || !Found.Declined.empty())
    return {"cannot-tell", Found.Title + Found.Declined};
  if (const absl::Status Names = checkMachine(Now->P.Config); !Names.ok())
    return {"cannot-tell", messageOf(Names)};
  if (Evidence(Record.Log).IsAssertion && !llvmHasAssertions())
    return {"cannot-tell",
            "this LLVM lacks the assertions that the failure needs"};
  return {"passes"};
}

Retested retest(const Finding &Record, const Ledger &Book, Judge &Court,
                RunRecord &Run) {
  Retested Result = replay(Record, Book.reproducer(Record, ".bc"), Court);
  // The original may well hold other bugs too.
  if (Result.Outcome == "passes" && !Record.Reduced.empty())
    if (Retested Original =
            replay(Record, Book.path(Record.Id, "original.bc"), Court);
        Original.Outcome == "fails")
      Result = std::move(Original);
  ++Run.Inputs;
  if (Result.Outcome == "passes")
    Run.Passed.push_back(Record.Id);
  else if (Result.Outcome != "cannot-tell")
    Run.Hits.try_emplace(Record.Id, 0);
  return Result;
}

} // namespace lanefuzz
