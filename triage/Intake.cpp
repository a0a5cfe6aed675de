#include "triage/Intake.h"

#include "absl/time/clock.h"

using namespace llvm;

namespace lanefuzz {

absl::StatusOr<std::string> Intake::add(Failure Seen,
                                        absl::Duration MaxReduction) {
  Seen.settleSignature(Court);
  std::string Id = findingId(Seen.Found.Signature);
  RETURN_IF_ERROR(Triage.record(Seen).status());
  if (!Book.find(Id).ok())
    return "";
  ++Run.Hits[Id];
  ++Run.Inputs;
  if (Triage.hasBaseline()) {
    LET_OR_RETURN(Word, Triage.compareWithBaseline(Seen));
    if (Word == baseline::Regression && !is_contained(Run.Regressions, Id))
      Run.Regressions.push_back(Id);
  }
  RETURN_IF_ERROR(Book.store(Run));
  LET_OR_RETURN(Record, Book.find(Id));
  if (Record.Reduced.empty())
    RETURN_IF_ERROR(Triage.refine(Id, absl::Now() + MaxReduction).status());
  return Id;
}

std::vector<Entry> Intake::entries(const KnownBugs &Known) const {
  std::vector<Entry> Entries = listEntries(Book, Known);
  erase_if(Entries, [&](const Entry &Each) {
    return none_of(Run.Hits,
                   [&](const auto &Hit) { return Each.answersTo(Hit.first); });
  });
  return Entries;
}

} // namespace lanefuzz
