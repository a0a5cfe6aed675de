#include "triage/TriageSession.h"

#include "absl/time/time.h"
#include "support/Process.h"

using namespace llvm;

namespace lanefuzz {

absl::Status TriageSession::attachSource(const std::string &Id,
                                         StringRef Source) const {
  if (Source.empty() || sys::fs::exists(Store.path(Id, "original.c")))
    return absl::OkStatus();
  return Store
      .modify(Id,
              [&](Finding &Stored) {
                if (Stored.Reach.Kind != ReachKind::C)
                  Stored.Reach.Kind = ReachKind::Unknown;
                return writeFile(Store.path(Id, "original.c"), Source);
              })
      .status();
}

absl::StatusOr<std::string> TriageSession::add(Failure Seen,
                                               absl::Duration MaxReduction) {
  if (Seen.Found.Excuse) {
    RETURN_IF_ERROR(Triage.recordExcused(Seen));
    return "";
  }
  for (const Finding &Older : std::exchange(HasFollowed, true)
                                  ? std::vector<Finding>()
                                  : Store.findings())
    if (Triage.needsFollowing(Older))
      RETURN_IF_ERROR(Triage.follow(Older).status());
  LET_OR_RETURN(
      Filed, Triage.record(Seen, Triage.identify(Seen), /*WantsVariant=*/true));
  // The next campaign takes up what there was no time to confirm.
  if (Filed.Id.empty() && stopRequested())
    RETURN_IF_ERROR(Store.directory().addToPending(Seen.P.toInput()));
  if (Filed.Id.empty())
    return "";
  ++Run.Hits[Filed.Id];
  ++Run.Inputs;
  Run.Baseline = Triage.baselineVersion();
  if (Filed.Baseline == BaselineResult::Regression &&
      !is_contained(Run.Regressions, Filed.Id))
    Run.Regressions.push_back(Filed.Id);
  RETURN_IF_ERROR(Store.store(Run));
  // If it proves a repeat, the finding that stands for it gets the source.
  for (std::string Id = Filed.Id, Last; Id != Last;) {
    Last = Id;
    RETURN_IF_ERROR(attachSource(Id, Seen.Source));
    LET_OR_RETURN(Record, Store.find(Id));
    if (Record.needsRefining()) {
      LET_OR_RETURN(Now, Triage.refine(Id, Tools.after(MaxReduction)));
      Id = Now;
    }
    Filed.Id = Id;
  }
  return Filed.Id;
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
