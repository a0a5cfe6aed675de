#include "triage/list/History.h"

#include "triage/list/Grouping.h"
#include "triage/list/Ranking.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace lanefuzz {

bool Entry::answersTo(StringRef Id) const {
  return Record.Id == Id || any_of(Members, [&](const Finding &Each) {
           return Each.Id == Id || is_contained(Each.FormerIds, Id);
         });
}

/// The C that shows \p Record, whose reproducer is \p Path: one that was
/// written for it, or the user's.
static std::string cFileOf(const Finding &Record, StringRef Path) {
  if (Record.Reach.Kind != ReachKind::C)
    return "";
  return (sys::path::parent_path(Path) +
          (Record.Reach.CSource.empty() ? "/original.c" : "/reach.c"))
      .str();
}

Entry Entry::asShownBy(size_t Index) const {
  Entry Shown = *this;
  Shown.Record = Members[Index];
  Shown.ShownId = Shown.Record.Id;
  Shown.Reproducer = Variants[Index];
  Shown.CReproducer = cFileOf(Shown.Record, Shown.Reproducer);
  return Shown;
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
                   (!Other.isConfirmed() && Each.Record.isConfirmed());
          }))
        Seen[Batch] |= Showed;
  }
  setStatus(Each, Seen, Latest);
  Each.Hits = std::max<int64_t>(Each.Hits, 1);
  const Finding &Lead = Each.Members.front();
  std::tie(Each.FirstSeen, Each.FirstLlvm) =
      First ? std::tie(First->Started, First->Llvm)
            : std::tie(Lead.Recorded, Lead.On.Llvm);
  std::tie(Each.LastSeen, Each.LastLlvm) =
      Last ? std::tie(Last->Started, Last->Llvm)
           : std::tie(Lead.Recorded, Lead.On.Llvm);
}

static void chooseRecord(Entry &Each, StringMap<Past> &Pasts) {
  auto Order = [&](const Finding &Member) {
    return std::tuple(!Member.isConfirmed(),
                      Pasts[Member.Id].hadPassedBy(SIZE_MAX),
                      !Member.isReduced(), rankOf(Member));
  };
  Each.Record =
      *min_element(Each.Members, [&](const Finding &L, const Finding &R) {
        return Order(L) < Order(R);
      });
  Each.ShownId = std::exchange(Each.Record.Id, Each.Members.front().Id);
}

namespace {
/// Leads from each id that a finding has had to the one that it has now.
class CurrentIds {
public:
  explicit CurrentIds(ArrayRef<Finding> Findings) {
    for (const Finding &Each : Findings)
      for (const std::string &Former : Each.FormerIds)
        Ids[Former] = Each.Id;
    for (const Finding &Each : Findings)
      Ids[Each.Id] = Each.Id;
  }
  std::string operator[](const std::string &Id) const { return Ids.lookup(Id); }

private:
  StringMap<std::string> Ids;
};

/// The last word of the remarks on each finding.
struct Said {
  Said(ArrayRef<Remark> Remarks, const CurrentIds &Now) {
    for (const Remark &Each : Remarks) {
      for (const auto &[Id, Outcome] : Each.Answers)
        AnswersById[Now[Id]][Each.Llvm] = Outcome;
      for (const auto &[Id, Why] : Each.Muted)
        Muted[Now[Id]] = Why;
      for (const std::string &Id : Each.Unmuted)
        Muted.erase(Now[Id]);
      for (const auto &[Id, Links] : Each.Linked)
        for (const auto &[Url, State] : Links)
          if (std::string &Known = Issues[Now[Id]][Url]; !State.empty())
            Known = State;
      for (const auto &[Id, Url] : Each.Unlinked)
        Issues[Now[Id]].erase(Url);
    }
  }

  std::map<std::string, Answers> AnswersById;
  StringMap<std::string> Muted;
  StringMap<std::map<std::string, std::string>> Issues;
};
} // namespace

static StringMap<Past> tally(ArrayRef<RunRecord> Runs,
                             const StringMap<size_t> &Batches,
                             const CurrentIds &Now) {
  StringMap<Past> Pasts;
  for (const RunRecord &Run : Runs) {
    const size_t Batch = Batches.lookup(Run.Batch);
    for (const std::string &Id : Run.Passed)
      Pasts[Now[Id]].Seen.try_emplace(Batch, false);
    for (const std::string &Id : Run.Regressions)
      Pasts[Now[Id]].RegressedInLatest |= Batch + 1 == Batches.size();
    for (const auto &[Id, Count] : Run.Hits) {
      Past &Own = Pasts[Now[Id]];
      Own.Seen[Batch] = true;
      Own.Hits += Count;
      Own.First = Own.First ? Own.First : &Run;
      Own.Last = &Run;
    }
  }
  return Pasts;
}

std::vector<Entry> listEntries(std::vector<Finding> Findings,
                               ArrayRef<RunRecord> Runs, const KnownBugs &Known,
                               ArrayRef<Remark> Remarks) {
  StringMap<size_t> Batches;
  for (const RunRecord &Run : Runs)
    Batches.try_emplace(Run.Batch, Batches.size());
  const CurrentIds Now(Findings);
  StringMap<Past> Pasts = tally(Runs, Batches, Now);
  Said Words(Remarks, Now);
  const KnownBugs Local =
      Known.amongIds([&](StringRef Id) { return !Now[Id.str()].empty(); });

  std::vector<Entry> Entries;
  for (std::vector<Finding> &Group :
       groupFindings(std::move(Findings), Words.AnswersById)) {
    Entry &Each = Entries.emplace_back(Entry{.Members = std::move(Group)});
    chooseRecord(Each, Pasts);
    recallPast(Each, Pasts, Batches.size() - 1);
    const Answers &Given = Words.AnswersById[Each.ShownId];
    if (const auto Newest = newestAnswer(Each.Record, Given))
      std::tie(Each.NewestLlvm, Each.OnNewest) = *Newest;
    for (const auto &[Version, Outcome] : Given)
      Each.Record.Versions.push_back(Version + ": " + nameOf(Outcome).str());
    for (const Finding &Member : reverse(Each.Members)) {
      Each.Issues.insert(Words.Issues[Member.Id].begin(),
                         Words.Issues[Member.Id].end());
      if (const std::optional<std::string> Note =
              Words.Muted.contains(Member.Id) ? Words.Muted.lookup(Member.Id)
                                              : Local.noteFor(Member)) {
        Each.Status = FindingStatus::Muted;
        Each.Note = *Note;
      }
    }
  }
  rank(Entries);
  relate(Entries);
  return Entries;
}

static std::vector<Entry> listStored(const Ledger &Store,
                                     ArrayRef<RunRecord> Runs,
                                     const KnownBugs &Known, bool Excused) {
  std::vector<Finding> Findings = Store.findings();
  erase_if(Findings,
           [&](const Finding &Each) { return Each.Excuse.empty() == Excused; });
  std::vector<Entry> Entries =
      listEntries(std::move(Findings), Runs, Known, Store.remarks());
  for (Entry &Each : Entries)
    for (const Finding &Member : Each.Members) {
      Each.Variants.push_back(Store.reproducer(Member));
      if (Member.Id == Each.ShownId) {
        Each.Reproducer = Each.Variants.back();
        Each.CReproducer = cFileOf(Member, Each.Reproducer);
      }
    }
  return Entries;
}

std::vector<Entry> listEntries(const Ledger &Store, const KnownBugs &Known,
                               const RunRecord *Current) {
  std::vector<RunRecord> Runs = Store.runs();
  for (RunRecord &Run : Runs)
    if (Current && Run.Id == Current->Id)
      Run = *Current;
  return listStored(Store, Runs, Known, /*Excused=*/false);
}

std::vector<Entry> listExcused(const Ledger &Store) {
  return listStored(Store, {}, {}, /*Excused=*/true);
}

absl::StatusOr<Entry> findEntry(ArrayRef<Entry> Entries, StringRef Id) {
  std::vector<Entry> Named;
  for (const Entry &Each : Entries) {
    const auto Variant =
        find_if(drop_begin(Each.Members), [&](const Finding &Member) {
          return Member.Id == Id || is_contained(Member.FormerIds, Id);
        });
    if (Variant != Each.Members.end() && !Each.Variants.empty())
      Named.push_back(Each.asShownBy(Variant - Each.Members.begin()));
    else if (Each.answersTo(Id) || StringRef(Each.Record.Id).starts_with(Id) ||
             (idOf(Each.Record.Like.Key) == Id &&
              none_of(Entries,
                      [&](const Entry &Other) { return Other.answersTo(Id); })))
      Named.push_back(Each);
  }
  if (Named.size() != 1)
    return failure((Named.empty() ? "has no finding '"
                                  : "has several findings that start with '") +
                   Id + "'");
  return Named.front();
}

json::Value toJSON(const Entry &Each) {
  const Finding &Record = Each.Record;
  json::Array Merged;
  for (const Finding &Other : Each.Members)
    if (Other.Id != Record.Id)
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
      {"reduced", Record.isReduced()},
      {"origin", Record.Origin},
      {"scope", Record.Extent.Summary},
      {"condition", Record.Extent.Condition},
      {"baseline", Record.Baseline},
      {"regression", Record.isRegression()},
      {"note", jsonText(Each.Note)},
      {"first_seen", Each.FirstSeen},
      {"first_llvm", Each.FirstLlvm},
      {"last_seen", Each.LastSeen},
      {"last_llvm", Each.LastLlvm},
      {"reach", Record.Reach.Kind},
      {"reach_evidence", Record.Reach.Evidence},
      {"excuse", Record.Excuse},
      {"blame", Record.Fault},
      {"related", Each.Related},
      {"issues", json::Array(make_first_range(Each.Issues))},
      {"c_reproducer", jsonText(Each.CReproducer)},
      {"variants", json::Array(map_range(Each.Variants, jsonText))},
      {"newest_llvm", Each.NewestLlvm},
      {"on_newest", Each.NewestLlvm.empty() ? "" : nameOf(Each.OnNewest)},
      {"merged", std::move(Merged)}};
}

} // namespace lanefuzz
