#include "triage/TriageSession.h"

#include "absl/time/time.h"

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<std::string> TriageSession::add(Failure Seen,
                                               absl::Duration MaxReduction) {
  Seen.settleSignature(Tools);
  std::string Id = findingId(Seen.Found.Signature);
  LET_OR_RETURN(Outcome, Triage.record(Seen));
  if (Outcome == Triager::Recorded::Dropped)
    return "";
  ++Run.Hits[Id];
  ++Run.Inputs;
  if (HasBaseline) {
    LET_OR_RETURN(Word, Triage.compareWithBaseline(Seen));
    if (Word == BaselineResult::Regression &&
        !is_contained(Run.Regressions, Id))
      Run.Regressions.push_back(Id);
  }
  RETURN_IF_ERROR(Store.store(Run));
  LET_OR_RETURN(Record, Store.modify(Id, [&](Finding &Stored) {
    if (Seen.Source.empty() || !Stored.OriginalSource.empty())
      return absl::OkStatus();
    Stored.OriginalSource = Seen.Source;
    // It may prove what no written C file could.
    if (Stored.Reach != ReachKind::C)
      Stored.Reach = ReachKind::Unknown;
    return writeFile(Store.path(Id, "original.c"), Seen.Source);
  }));
  if (Record.needsRefining())
    RETURN_IF_ERROR(Triage.refine(Id, Tools.after(MaxReduction)).status());
  if (Outcome == Triager::Recorded::New)
    return Id;
  LET_OR_RETURN(Variant, Triage.keepVariant(std::move(Seen), /*NeedsLlc=*/false,
                                            Tools.after(MaxReduction)));
  if (!Variant)
    return Id;
  --Run.Hits[Id];
  ++Run.Hits[*Variant];
  RETURN_IF_ERROR(Store.store(Run));
  return *Variant;
}

std::vector<Entry> TriageSession::entries(const KnownBugs &Known) const {
  std::vector<Entry> Entries = listEntries(Store, Known);
  erase_if(Entries, [&](const Entry &Each) {
    return none_of(Run.Hits,
                   [&](const auto &Hit) { return Each.answersTo(Hit.first); });
  });
  return Entries;
}

} // namespace lanefuzz
