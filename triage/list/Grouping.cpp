#include "triage/list/Grouping.h"

#include "compat/Version.h"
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
            parseVersion(Newest ? Newest->first : Record.On.Llvm))
      Newest = {Version, Outcome};
  return Newest;
}

std::vector<std::vector<Finding>>
groupFindings(std::vector<Finding> Findings,
              const std::map<std::string, Answers> &AnswersById) {
  auto Order = [](const Finding &Each) {
    return std::tuple(!Each.KeepsId,
                      !Each.KeepsId && Each.Id != idOf(Each.Like.Key),
                      !Each.isReduced(), StringRef(Each.Reduction.Finished),
                      StringRef(Each.Id));
  };
  sort(Findings,
       [&](const Finding &L, const Finding &R) { return Order(L) < Order(R); });

  // Each proof belongs to the oldest finding that has it, so two bugs that are
  // listed are never joined by a third.
  StringMap<std::string> Owners, KeysById;
  auto Oldest = to_vector(make_pointer_range(Findings));
  stable_sort(Oldest, [](const Finding *L, const Finding *R) {
    return L->Recorded < R->Recorded;
  });
  for (const Finding *Each : Oldest) {
    const std::vector<std::string> Proofs = Each->proofs();
    const auto Shared = find_if(
        Proofs, [&](const std::string &One) { return Owners.contains(One); });
    const std::string &Key = KeysById[Each->Id] =
        Shared == Proofs.end() ? Each->Like.Key : Owners[*Shared];
    for (const std::string &One : Proofs)
      Owners.try_emplace(One, Key);
  }
  std::ranges::stable_partition(Findings, [&](const Finding &Each) {
    return KeysById[Each.Id] == Each.Like.Key;
  });

  // One that no newer compiler has judged stays with the first of its key.
  StringMap<std::string> FirstFixedBy;
  StringMap<size_t> Places;
  std::vector<std::vector<Finding>> Groups;
  for (Finding &Record : Findings) {
    const auto Given = AnswersById.find(Record.Id);
    const auto Newest = Given == AnswersById.end()
                            ? std::nullopt
                            : newestAnswer(Record, Given->second);
    const std::string Own =
        Newest && Newest->second == RetestOutcome::Passes ? "fixed" : "";
    const std::string &Usual =
        FirstFixedBy.try_emplace(KeysById[Record.Id], Own).first->second;
    const auto [Place, IsNew] = Places.try_emplace(
        KeysById[Record.Id] + "\n" + (Newest ? Own : Usual), Groups.size());
    (IsNew ? Groups.emplace_back() : Groups[Place->second])
        .push_back(std::move(Record));
  }
  return Groups;
}

} // namespace lanefuzz
