#include "triage/Grouping.h"

#include "compat/Version.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace lanefuzz {

std::optional<std::pair<std::string, RetestOutcome>>
newestAnswer(const Finding &Record, const Answers &Given) {
  std::optional<std::pair<std::string, RetestOutcome>> Newest;
  for (const auto &[Version, Outcome] : Given)
    if (Outcome != RetestOutcome::CannotTell &&
        parseVersion(Version) >=
            parseVersion(Newest ? Newest->first : Record.Llvm))
      Newest = {Version, Outcome};
  return Newest;
}

std::vector<std::vector<Finding>>
groupFindings(std::vector<Finding> Findings,
              const std::map<std::string, Answers> &AnswersById) {
  auto Order = [](const Finding &Each) {
    return std::tuple(!Each.isConfirmed(), !Each.VariantOf.empty(),
                      Each.Reduced.empty(), StringRef(Each.Reduced),
                      StringRef(Each.Id));
  };
  sort(Findings,
       [&](const Finding &L, const Finding &R) { return Order(L) < Order(R); });

  IntEqClasses Classes(Findings.size());
  StringMap<unsigned> FirstWith;
  for (const auto &[Index, Record] : enumerate(Findings)) {
    const auto Given = AnswersById.find(Record.Id);
    const auto Newest = Given == AnswersById.end()
                            ? std::nullopt
                            : newestAnswer(Record, Given->second);
    const std::string FixedBy =
        Newest && Newest->second == RetestOutcome::Passes ? Newest->first : "";
    auto Join = [&](StringRef Kind, StringRef Key) {
      if (!Key.empty())
        Classes.join(
            Index,
            FirstWith.try_emplace(join_items('\n', Kind, Key, FixedBy), Index)
                .first->second);
    };
    Join("signature", Record.VariantOf.empty() ? Record.Id : Record.VariantOf);
    // Through its variants, a broad signature would gather everything. Those
    // that
    // C reaches are few, and would stand side by side at the top of the list.
    if (!Record.VariantOf.empty() && Record.Reach != ReachKind::C)
      continue;
    Join("input", Record.ReducedHash);
    Join("cause", Record.Cause);
    if (!FixedBy.empty())
      Join(Record.Kind == Verdict::Miscompile ? "wrong" : "fails",
           Record.Operations);
  }

  Classes.compress();
  std::vector<std::vector<Finding>> Groups(Classes.getNumClasses());
  for (const auto &[Index, Record] : enumerate(Findings))
    Groups[Classes[Index]].push_back(std::move(Record));
  return Groups;
}

} // namespace lanefuzz
