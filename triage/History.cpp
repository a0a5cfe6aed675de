#include "triage/History.h"

#include "oracles/Verdict.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace lanefuzz {

bool Entry::answersTo(StringRef Id) const {
  return Record.Id == Id ||
         any_of(Merged, [&](const Finding &Other) { return Other.Id == Id; });
}

/// The first to have been reduced stands for the others, so that an id which
/// has been announced stays in the list.
static std::vector<Entry> mergeDuplicates(std::vector<Finding> Findings) {
  sort(Findings, [](const Finding &L, const Finding &R) {
    return std::tuple(!L.isConfirmed(), StringRef(L.Reduced), StringRef(L.Id)) <
           std::tuple(!R.isConfirmed(), StringRef(R.Reduced), StringRef(R.Id));
  });
  std::vector<Entry> Entries;
  StringMap<size_t> ByEssence;
  for (Finding &Record : Findings) {
    const auto [Place, IsNew] = ByEssence.try_emplace(
        Record.ReducedHash.empty() ? Record.Id : Record.ReducedHash,
        Entries.size());
    if (IsNew)
      Entries.push_back({std::move(Record)});
    else
      Entries[Place->second].Merged.push_back(std::move(Record));
  }
  return Entries;
}

/// By the number of a batch, whether the bug showed in it. If one run of a
/// batch hit it and another did not, it is still there.
using Sightings = std::map<size_t, bool>;

static void setStatus(Entry &Each, const Sightings &Seen, size_t Latest) {
  Each.Status = FindingStatus::New;
  // Its run was killed before it could write down any hit.
  if (Seen.empty())
    return;
  const auto Last = Seen.rbegin();
  const bool IsLatest = Last->first == Latest, IsFirst = Seen.size() == 1;
  const bool Changed = IsFirst || std::next(Last)->second != Last->second;
  Each.SeenInLatest = IsLatest && Last->second;
  Each.FixedInLatest = IsLatest && Changed && !Last->second;
  if (!Last->second)
    Each.Status = FindingStatus::Fixed;
  else if (!IsLatest || !Changed)
    Each.Status = FindingStatus::Known;
  else if (!IsFirst)
    Each.Status = FindingStatus::Reopened;
}

std::vector<Entry> listEntries(std::vector<Finding> Findings,
                               ArrayRef<RunRecord> Runs,
                               const KnownBugs &Known) {
  std::vector<Entry> Entries = mergeDuplicates(std::move(Findings));
  StringMap<size_t> Places;
  for (const auto &[Index, Each] : enumerate(Entries)) {
    Places[Each.Record.Id] = Index;
    for (const Finding &Other : Each.Merged)
      Places[Other.Id] = Index;
  }
  StringMap<size_t> Batches;
  for (const RunRecord &Run : Runs)
    Batches.try_emplace(Run.Batch, Batches.size());

  std::vector<Sightings> Seen(Entries.size());
  for (const RunRecord &Run : Runs) {
    const size_t Batch = Batches[Run.Batch];
    for (const std::string &Id : Run.Passed)
      if (Places.contains(Id))
        Seen[Places[Id]].try_emplace(Batch, false);
    for (const std::string &Id : Run.Regressions)
      if (Places.contains(Id))
        Entries[Places[Id]].RegressedInLatest |= Batch + 1 == Batches.size();
    for (const auto &[Id, Count] : Run.Hits) {
      if (!Places.contains(Id))
        continue;
      Entry &Each = Entries[Places[Id]];
      Seen[Places[Id]][Batch] = true;
      Each.Hits += Count;
      if (Each.FirstSeen.empty())
        std::tie(Each.FirstSeen, Each.FirstLlvm) =
            std::tie(Run.Started, Run.Llvm);
      std::tie(Each.LastSeen, Each.LastLlvm) = std::tie(Run.Started, Run.Llvm);
    }
  }

  for (const auto &[Each, Sighted] : zip(Entries, Seen)) {
    setStatus(Each, Sighted, Batches.size() - 1);
    Each.Hits = std::max<int64_t>(Each.Hits, 1);
    if (Each.FirstSeen.empty()) {
      Each.FirstSeen = Each.LastSeen = Each.Record.Recorded;
      Each.FirstLlvm = Each.LastLlvm = Each.Record.Llvm;
    }
    std::optional<std::string> Note = Known.noteFor(Each.Record);
    for (const Finding &Other : Each.Merged)
      Note = Note ? Note : Known.noteFor(Other);
    if (Note) {
      Each.Status = FindingStatus::Muted;
      Each.Note = *Note;
    }
  }
  auto Order = [](const Entry &Each) {
    return std::tuple(!Each.Record.isConfirmed(),
                      Each.Status == FindingStatus::Muted ||
                          Each.Status == FindingStatus::Fixed,
                      Each.Record.Priority, Each.Status == FindingStatus::Known,
                      Each.Record.Kind != Verdict::Miscompile,
                      Each.Record.Kind != Verdict::Hang,
                      StringRef(Each.Record.Signature));
  };
  sort(Entries,
       [&](const Entry &L, const Entry &R) { return Order(L) < Order(R); });
  return Entries;
}

std::vector<Entry> listEntries(const Ledger &Store, const KnownBugs &Known) {
  std::vector<Entry> Entries =
      listEntries(Store.findings(), Store.runs(), Known);
  for (Entry &Each : Entries)
    Each.Reproducer = Store.reproducer(Each.Record);
  return Entries;
}

json::Value toJSON(const Entry &Each) {
  const Finding &Record = Each.Record;
  json::Array Merged;
  for (const Finding &Other : Each.Merged)
    Merged.push_back(Other.Id);
  return json::Object{{"id", jsonText(Record.Id)},
                      {"verdict", Record.Kind},
                      {"title", Record.Title},
                      {"signature", Record.Signature},
                      {"status", Each.Status},
                      {"priority", Record.Priority},
                      {"priority_reason", Record.PriorityReason},
                      {"hits", Each.Hits},
                      {"reproducer", jsonText(Each.Reproducer)},
                      {"target", Record.Target},
                      {"confirmation", Record.Confirmation},
                      {"reduced", !Record.Reduced.empty()},
                      {"origin", Record.Origin},
                      {"scope", Record.Scope},
                      {"baseline", Record.Baseline},
                      {"regression", Record.isRegression()},
                      {"note", jsonText(Each.Note)},
                      {"first_seen", Each.FirstSeen},
                      {"first_llvm", Each.FirstLlvm},
                      {"last_seen", Each.LastSeen},
                      {"last_llvm", Each.LastLlvm},
                      {"merged", std::move(Merged)}};
}

} // namespace lanefuzz
