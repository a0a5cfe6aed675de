#include "cli/FailOn.h"

#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace lanefuzz {

void FailOn::define(Command &C, bool ReviewsPatches) {
  std::vector<std::string> Choices = {"new", "reopened", "regression", "any",
                                      "never"};
  if (ReviewsPatches)
    Choices.emplace_back("inconclusive");
  C.option("--fail-on", Kinds, "Exit with 1 on such findings (default: never)")
      .oneOf(Choices)
      .option("--fail-priority", LeastPriority,
              "Count only findings of at least this priority")
      .oneOf(allNames<PriorityLevel>());
}

int FailOn::statusFor(ArrayRef<Entry> Entries, bool IsInconclusive) const {
  int Status = exit_status::Success;
  if (IsInconclusive && asksFor("inconclusive")) {
    errs() << "Failing, as the review is inconclusive.\n";
    Status = exit_status::Finding;
  }
  for (const Entry &Each : Entries) {
    if (Each.Status == FindingStatus::Muted || !Each.Record.isConfirmed() ||
        Each.Record.Priority > parseName<PriorityLevel>(LeastPriority))
      continue;
    const auto Match = find_if(Kinds, [&](const std::string &Kind) {
      return Kind == nameOf(Each.Status) ||
             (Kind == "any" && Each.SeenInLatest) ||
             (Kind == "regression" && Each.RegressedInLatest);
    });
    if (Match == Kinds.end())
      continue;
    errs() << "Failing on " << *Match << ": " << Each.Record.Id << "  "
           << Each.Record.Title << "\n";
    Status = exit_status::Finding;
  }
  return Status;
}

} // namespace lanefuzz
