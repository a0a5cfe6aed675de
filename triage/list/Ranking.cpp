#include "triage/list/Ranking.h"

#include "support/Pattern.h"

using namespace llvm;

namespace lanefuzz {

void rank(std::vector<Entry> &Entries) {
  for (Entry &Each : Entries)
    if (Each.OnNewest == RetestOutcome::Passes) {
      Each.Record.Priority = PriorityLevel::Low;
      Each.Record.PriorityReason = "LLVM " + Each.NewestLlvm + " has fixed it";
    }
  auto Order = [](const Entry &Each) {
    return std::tuple(!Each.Record.isConfirmed(), !Each.isOpen(),
                      Each.OnNewest == RetestOutcome::Passes, Each.isFiled(),
                      rankOf(Each.Record), Each.Status == FindingStatus::Known,
                      StringRef(Each.Record.Signature),
                      StringRef(Each.Record.Id));
  };
  sort(Entries,
       [&](const Entry &L, const Entry &R) { return Order(L) < Order(R); });

  // A regression stays high, or --fail-priority would let it through.
  int64_t Room =
      std::max<int64_t>(1, count_if(Entries, std::mem_fn(&Entry::isOpen)) / 4);
  for (Entry &Each : Entries)
    if (Each.isOpen() && Each.Record.Priority == PriorityLevel::High &&
        --Room < 0 && !Each.Record.isRegression()) {
      Each.Record.Priority = PriorityLevel::Medium;
      Each.Record.PriorityReason += ", behind a quarter of the list";
    }
}

/// One fault may show at its step on several backends, or stored types.
static std::string broadPlaceOf(const Blame &Fault) {
  static const RE2 Narrowing("( of [^ ,]+)?(, on a store of \\w+)?$");
  return replaceAll(Fault.Place, Narrowing, "");
}

void relate(std::vector<Entry> &Entries) {
  StringMap<size_t> Leaders;
  std::map<size_t, std::vector<Entry *>> Circles;
  for (const auto &[Index, Each] : enumerate(Entries)) {
    const Finding &Record = Each.Record;
    // Two steps that are known to differ are two causes, however alike they
    // look.
    const bool IsPlaced =
        Record.Kind == Verdict::Miscompile && !Record.Fault.Place.empty();
    std::vector<std::string> Guesses;
    for (const std::string &Guess :
         {Record.Like.Key, Record.Like.ReducedIr,
          IsPlaced ? broadPlaceOf(Record.Fault) : Record.Like.Cause,
          IsPlaced ? "" : Record.Signature + "\n" + Record.Target})
      if (!Guess.empty() && Record.Excuse.empty())
        Guesses.push_back((Each.isGap() ? "gap " : "") + Guess);
    size_t Leader = Index;
    for (const std::string &Guess : Guesses)
      if (const auto Found = Leaders.find(Guess); Found != Leaders.end())
        Leader = std::min(Leader, Found->second);
    if (Leader == Index)
      for (const std::string &Guess : Guesses)
        Leaders[Guess] = Index;
    Circles[Leader].push_back(&Each);
  }
  for (const std::vector<Entry *> &Circle : make_second_range(Circles))
    for (Entry *Each : Circle)
      for (const Entry *Other : Circle)
        if (Other != Each)
          Each->Related.push_back(Other->Record.Id);
}

} // namespace lanefuzz
