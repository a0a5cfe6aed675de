#include "triage/History.h"

#include "triage/Grouping.h"
#include "triage/Ranking.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace lanefuzz {

bool Entry::answersTo(StringRef Id) const {
  return Record.Id == Id ||
         any_of(Members, [&](const Finding &Each) { return Each.Id == Id; });
}

namespace {

/// By the number of a batch, whether the bug showed in it. If one run of a
/// batch hit it and another did not, it is still there.
using Sightings = std::map<size_t, bool>;

/// What the runs say of one finding.
struct Past {
  Sightings Seen;
  int64_t Hits = 0;
  bool RegressedInLatest = false;
  const RunRecord *First = nullptr, *Last = nullptr;

  bool hadPassedBy(size_t Batch) const {
    const auto After = Seen.upper_bound(Batch);
    return After != Seen.begin() && !std::prev(After)->second;
  }
};

} // namespace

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

/// Fills in what follows from the runs. A bug passes only once all its findings
/// do.
static void recallPast(Entry &Each, StringMap<Past> &Pasts, size_t Latest) {
  Sightings Seen;
  const RunRecord *First = nullptr, *Last = nullptr;
  for (const Finding &Member : Each.Members) {
    const Past &Own = Pasts[Member.Id];
    Each.Hits += Own.Hits;
    Each.RegressedInLatest |= Own.RegressedInLatest;
    First = Own.First && (!First || Own.First < First) ? Own.First : First;
    Last = std::max(Last, Own.Last);
    for (const auto &[Batch, Showed] : Own.Seen)
      if (Showed || all_of(Each.Members, [&](const Finding &Other) {
            const Past &Its = Pasts[Other.Id];
            const bool CameLater =
                !Its.Seen.empty() && Its.Seen.begin()->first > Batch;
            return Its.hadPassedBy(Batch) || CameLater ||
                   (!Other.isConfirmed() && Each.Members.front().isConfirmed());
          }))
        Seen[Batch] |= Showed;
  }
  setStatus(Each, Seen, Latest);
  Each.Hits = std::max<int64_t>(Each.Hits, 1);
  const Finding &Lead = Each.Members.front();
  std::tie(Each.FirstSeen, Each.FirstLlvm) =
      First ? std::tie(First->Started, First->Llvm)
            : std::tie(Lead.Recorded, Lead.Llvm);
  std::tie(Each.LastSeen, Each.LastLlvm) =
      Last ? std::tie(Last->Started, Last->Llvm)
           : std::tie(Lead.Recorded, Lead.Llvm);
}

static void chooseRecord(Entry &Each, StringMap<Past> &Pasts) {
  auto Order = [&](const Finding &Member) {
    return std::tuple(!Member.isConfirmed(),
                      Pasts[Member.Id].hadPassedBy(SIZE_MAX),
                      Member.Reduced.empty(), rankOf(Member));
  };
  Each.Record =
      *min_element(Each.Members, [&](const Finding &L, const Finding &R) {
        return Order(L) < Order(R);
      });
  Each.ShownId = std::exchange(Each.Record.Id, Each.Members.front().Id);
  Each.Record.Signature = Each.Members.front().Signature;
}

std::vector<Entry> listEntries(std::vector<Finding> Findings,
                               ArrayRef<RunRecord> Runs, const KnownBugs &Known,
                               ArrayRef<Remark> Remarks) {
  StringMap<size_t> Batches;
  for (const RunRecord &Run : Runs)
    Batches.try_emplace(Run.Batch, Batches.size());
  StringMap<Past> Pasts;
  for (const RunRecord &Run : Runs) {
    const size_t Batch = Batches[Run.Batch];
    for (const std::string &Id : Run.Passed)
      Pasts[Id].Seen.try_emplace(Batch, false);
    for (const std::string &Id : Run.Regressions)
      Pasts[Id].RegressedInLatest |= Batch + 1 == Batches.size();
    for (const auto &[Id, Count] : Run.Hits) {
      Past &Own = Pasts[Id];
      Own.Seen[Batch] = true;
      Own.Hits += Count;
      Own.First = Own.First ? Own.First : &Run;
      Own.Last = &Run;
    }
  }

  std::map<std::string, Answers> AnswersById;
  StringMap<std::string> Muted;
  for (const Remark &Said : Remarks) {
    for (const auto &[Id, Outcome] : Said.Answers)
      AnswersById[Id][Said.Llvm] = Outcome;
    for (const auto &[Id, Why] : Said.Muted)
      Muted[Id] = Why;
    for (const std::string &Id : Said.Unmuted)
      Muted.erase(Id);
  }

  std::vector<Entry> Entries;
  for (std::vector<Finding> &Group :
       groupFindings(std::move(Findings), AnswersById)) {
    Entry &Each = Entries.emplace_back(Entry{.Members = std::move(Group)});
    chooseRecord(Each, Pasts);
    recallPast(Each, Pasts, Batches.size() - 1);
    if (const auto Newest =
            newestAnswer(Each.Record, AnswersById[Each.ShownId]))
      std::tie(Each.NewestLlvm, Each.OnNewest) = *Newest;
    for (const auto &[Version, Outcome] : AnswersById[Each.ShownId])
      Each.Record.Versions.push_back(Version + ": " + nameOf(Outcome).str());
    for (const Finding &Member : reverse(Each.Members))
      if (const std::optional<std::string> Note = Muted.contains(Member.Id)
                                                      ? Muted.lookup(Member.Id)
                                                      : Known.noteFor(Member)) {
        Each.Status = FindingStatus::Muted;
        Each.Note = *Note;
      }
  }
  rank(Entries);
  return Entries;
}

std::vector<Entry> listEntries(const Ledger &Store, const KnownBugs &Known,
                               const RunRecord *Current) {
  std::vector<RunRecord> Runs = Store.runs();
  for (RunRecord &Run : Runs)
    if (Current && Run.Id == Current->Id)
      Run = *Current;
  std::vector<Entry> Entries =
      listEntries(Store.findings(), Runs, Known, Store.remarks());
  for (Entry &Each : Entries)
    for (const Finding &Member : Each.Members) {
      Each.Variants.push_back(Store.reproducer(Member));
      if (Member.Id == Each.ShownId) {
        Each.Reproducer = Each.Variants.back();
        Each.CReproducer =
            Member.CSource.empty() ? "" : Store.path(Member.Id, "reach.c");
      }
    }
  return Entries;
}

absl::StatusOr<Entry> findEntry(ArrayRef<Entry> Entries, StringRef Id) {
  const auto Named = to_vector(
      make_filter_range(make_pointer_range(Entries), [&](const Entry *Each) {
        return Each->answersTo(Id) ||
               StringRef(Each->Record.Id).starts_with(Id);
      }));
  if (Named.size() != 1)
    return failure((Named.empty() ? "has no finding '"
                                  : "has several findings that start with '") +
                   Id + "'");
  return *Named.front();
}

json::Value toJSON(const Entry &Each) {
  const Finding &Record = Each.Record;
  json::Array Merged;
  for (const Finding &Other : drop_begin(Each.Members, !Each.Members.empty()))
    Merged.push_back(Other.Id);
  return json::Object{
      {"id", jsonText(Record.Id)},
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
      {"reach", Record.Reach},
      {"reach_evidence", Record.ReachEvidence},
      {"c_reproducer", jsonText(Each.CReproducer)},
      {"variants", json::Array(map_range(Each.Variants, jsonText))},
      {"newest_llvm", Each.NewestLlvm},
      {"on_newest", Each.NewestLlvm.empty() ? "" : nameOf(Each.OnNewest)},
      {"merged", std::move(Merged)}};
}

} // namespace lanefuzz
