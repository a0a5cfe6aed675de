#include "store/Merge.h"

#include "support/Status.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;

namespace lanefuzz {

static absl::Status copy(const std::string &From, const std::string &To) {
  LET_OR_RETURN(Bytes, readFile(From));
  return writeFile(To, Bytes);
}

/// Files in these folders never change.
static absl::Status addMissing(const WorkDirectory &From,
                               const WorkDirectory &Into, StringRef Folder) {
  for (const std::string &Path : listDirectory(From.path(Folder)))
    if (const std::string Copy =
            Into.path(Folder + "/" + sys::path::filename(Path));
        !sys::fs::exists(Copy) && sys::fs::create_hard_link(Path, Copy))
      RETURN_IF_ERROR(copy(Path, Copy));
  return absl::OkStatus();
}

static absl::Status joinIntrinsics(const WorkDirectory &From,
                                   const WorkDirectory &Into) {
  for (const std::string &Path : listDirectory(From.path("intrinsics"))) {
    const std::string Copy =
        Into.path("intrinsics/" + sys::path::filename(Path));
    RETURN_IF_ERROR(
        writeFile(Copy, distinctLines(readFile(Path).value_or("") + "\n" +
                                      readFile(Copy).value_or(""))));
  }
  return absl::OkStatus();
}

/// The lower, the better. Every difference between two records changes it.
static auto rank(Finding Record) {
  Record.FormerIds.clear();
  return std::tuple(!Record.isRegression(), !Record.isConfirmed(),
                    !Record.isReduced(), !Record.Reduction.IsPartial,
                    Record.Baseline == BaselineResult::NotTried,
                    Record.Recorded, formatv("{0}", toJSON(Record)).str());
}

static absl::Status adopt(Finding Record, const Ledger &From,
                          const Ledger &Into) {
  const bool IsNew = !sys::fs::exists(Into.path(Record.Id, ""));
  // A new folder appears whole. In an old one the record comes last.
  const std::string Folder = IsNew ? ".draft-merge" : Record.Id;
  if (IsNew)
    std::ignore = sys::fs::remove_directories(Into.path(Folder, ""));
  RETURN_IF_ERROR(makeDirectory(Into.path(Folder, "")));
  for (const std::string &Path : listDirectory(From.path(Record.Id, ""))) {
    const StringRef Name = sys::path::filename(Path);
    const bool IsObserved =
        !IsNew && (Name == "observation.json" || Name.starts_with("original."));
    if (Name == "record.json" || Name == "spare.json")
      continue;
    LET_OR_RETURN(Bytes, readFile(Path));
    // What was observed never changes, so a second observation is put beside
    // the first.
    if (!IsObserved)
      RETURN_IF_ERROR(writeFile(Into.path(Folder, Name), Bytes));
    else if (readFile(Into.path(Folder, Name)).value_or("") != Bytes)
      RETURN_IF_ERROR(writeFile(
          Into.path(Folder, "also-" + idOf(Bytes) + "-" + Name.str()), Bytes));
  }
  // The record is about its own input, which is the best so far.
  if (!IsNew && !Record.Reduction.hasResult() &&
      readFile(From.path(Record.Id, "original.bc")) !=
          readFile(Into.path(Folder, "original.bc"))) {
    for (const std::string Extension : {".ll", ".bc"})
      RETURN_IF_ERROR(copy(From.reproducer(Record, Extension),
                           Into.path(Folder, "reduced" + Extension)));
    Record.Reduction.IsPartial = true;
  }
  RETURN_IF_ERROR(Into.storeRecord(Folder, Record));
  const std::error_code Error =
      IsNew ? sys::fs::rename(Into.path(Folder, ""), Into.path(Record.Id, ""))
            : std::error_code();
  return Error ? failure(Into.path(Record.Id, "") + ": " + Error.message())
               : absl::OkStatus();
}

absl::Status merge(const Ledger &From, const Ledger &Into, size_t &Damaged) {
  for (const Finding &Record : From.findings(&Damaged)) {
    const absl::StatusOr<Finding> Own = Into.find(Record.Id);
    if (!Own.ok() || rank(Record) < rank(*Own))
      RETURN_IF_ERROR(adopt(Record, From, Into));
    // Runs and mutes may name the finding by the ids of either.
    if (Own.ok() &&
        (Own->FormerIds != Record.FormerIds || Own->KeepsId != Record.KeepsId))
      RETURN_IF_ERROR(
          Into.modify(Record.Id,
                      [&](Finding &Joined) {
                        std::set<std::string> Ids(Own->FormerIds.begin(),
                                                  Own->FormerIds.end());
                        Ids.insert(Record.FormerIds.begin(),
                                   Record.FormerIds.end());
                        Joined.FormerIds = {Ids.begin(), Ids.end()};
                        Joined.KeepsId = Own->KeepsId || Record.KeepsId;
                        return absl::OkStatus();
                      })
              .status());
  }

  // A run that was copied while it ran has grown since.
  auto Extent = [](const RunRecord &Run) {
    return std::tuple(Run.Seconds, Run.Inputs);
  };
  StringMap<decltype(Extent({}))> Own;
  for (const RunRecord &Run : Into.runs())
    Own[Run.Id] = Extent(Run);
  for (const RunRecord &Run : From.runs())
    if (!Own.contains(Run.Id) || Own[Run.Id] < Extent(Run))
      RETURN_IF_ERROR(Into.store(Run));

  for (const char *Folder : {"corpus", "seeds", "remarks", "pending", "deaths"})
    RETURN_IF_ERROR(addMissing(From.directory(), Into.directory(), Folder));
  return joinIntrinsics(From.directory(), Into.directory());
}

} // namespace lanefuzz
