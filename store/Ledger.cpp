#include "store/Ledger.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

template <typename T>
static absl::StatusOr<T> readRecord(const std::string &Path) {
  LET_OR_RETURN(Text, readFile(Path));
  Expected<T> Record = json::parse<T>(Text);
  if (!Record)
    return failure(Path + ": " + toString(Record.takeError()));
  return std::move(*Record);
}

template <typename T>
static void keepOrWarn(absl::StatusOr<T> Record, std::vector<T> &Records) {
  if (Record.ok())
    Records.push_back(std::move(*Record));
  else
    WithColor::warning(errs(), "lanefuzz")
        << "skipping " << messageOf(Record.status()) << "\n";
}

std::string Ledger::path(StringRef Id, StringRef File) const {
  return Directory.path("findings/" + Id + "/" + File);
}

/// With its spare copy, or else with what its observation says.
absl::StatusOr<Finding> Ledger::readOrRestore(StringRef Id) const {
  absl::StatusOr<Finding> Record = readRecord<Finding>(path(Id, "record.json"));
  if (Record.ok())
    return Record;
  absl::StatusOr<Finding> Restored =
      readRecord<Finding>(path(Id, "spare.json"));
  if (const absl::StatusOr<Observation> Seen =
          readRecord<Observation>(path(Id, "observation.json"));
      !Restored.ok() && Seen.ok())
    Restored = Finding{.Kind = Seen->Kind,
                       .Signature = Seen->Signature,
                       .Title = Seen->Signature,
                       .Log = Seen->Log,
                       .Origin = Seen->Origin,
                       .Recorded = Seen->Recorded,
                       .On = Seen->On,
                       .Like = {"input " + Id.str()},
                       .KeepsId = true};
  if (!Restored.ok())
    return Record;
  static StringSet<> Warned;
  if (Warned.insert(path(Id, "")).second)
    WithColor::warning(errs(), "lanefuzz")
        << messageOf(Record.status())
        << "; the files beside it stand in for it\n";
  return Restored;
}

absl::Status Ledger::storeRecord(StringRef Folder,
                                 const Finding &Record) const {
  const std::string Text = formatv("{0:2}\n", toJSON(Record));
  RETURN_IF_ERROR(writeFile(path(Folder, "spare.json"), Text));
  return writeFile(path(Folder, "record.json"), Text);
}

absl::StatusOr<Finding> Ledger::find(StringRef Id) const {
  LET_OR_RETURN(Record, readOrRestore(Id));
  // Paths are built from the id, so the folder's name is the one to trust.
  Record.Id = Id;
  if (Record.Reduction.hasResult() &&
      !(sys::fs::exists(path(Id, "reduced.ll")) &&
        sys::fs::exists(path(Id, "reduced.bc"))))
    Record.Reduction = {.IsLost = true};
  return std::move(Record);
}

std::vector<Finding> Ledger::findings(size_t *Damaged) const {
  std::vector<Finding> Records;
  for (const std::string &Folder : listDirectory(Directory.path("findings"))) {
    absl::StatusOr<Finding> Record = find(sys::path::filename(Folder));
    // A job may have renamed it just now.
    if (!Record.ok() && !sys::fs::exists(Folder))
      continue;
    if (Damaged)
      *Damaged += !Record.ok();
    keepOrWarn(std::move(Record), Records);
  }
  // A merge or a kill may leave a finding under an id that it has given up.
  StringSet<> Superseded;
  for (const Finding &Record : Records)
    for (const std::string &Id : Record.FormerIds)
      if (Id != Record.Id)
        Superseded.insert(Id);
  erase_if(Records, [&](const Finding &Each) {
    return !Each.isReduced() && Superseded.contains(Each.Id);
  });
  static StringSet<> Warned;
  for (const Finding &Record : Records)
    if (Record.Reduction.IsLost && Warned.insert(path(Record.Id, "")).second)
      WithColor::warning(errs(), "lanefuzz")
          << path(Record.Id, "reduced.*")
          << " is gone, so the original stands in for it\n";
  return Records;
}

std::vector<RunRecord> Ledger::runs() const {
  std::vector<RunRecord> Records;
  for (const std::string &File : listDirectory(Directory.path("runs"))) {
    absl::StatusOr<RunRecord> Record = readRecord<RunRecord>(File);
    // As for a finding, paths are built from the id.
    if (Record.ok())
      Record->Id = sys::path::stem(File);
    keepOrWarn(std::move(Record), Records);
  }
  sort(Records, [](const RunRecord &L, const RunRecord &R) {
    return std::tie(L.Started, L.Id) < std::tie(R.Started, R.Id);
  });
  return Records;
}

absl::StatusOr<Finding>
Ledger::modify(StringRef Id,
               function_ref<absl::Status(Finding &)> Change) const {
  const absl::StatusOr<FileLock> Lock = FileLock::take(path(Id, ".lock"));
  RETURN_IF_ERROR(Lock.status());
  LET_OR_RETURN(Record, find(Id));
  RETURN_IF_ERROR(Change(Record));
  RETURN_IF_ERROR(storeRecord(Id, Record));
  return std::move(Record);
}

absl::StatusOr<bool> Ledger::rename(StringRef Id, StringRef NewId) const {
  if (sys::fs::exists(path(NewId, "")))
    return false;
  RETURN_IF_ERROR(modify(Id, [](Finding &Record) {
                    if (!is_contained(Record.FormerIds, Record.Id))
                      Record.FormerIds.push_back(Record.Id);
                    return absl::OkStatus();
                  }).status());
  const std::error_code Error = sys::fs::rename(path(Id, ""), path(NewId, ""));
  if (Error && !sys::fs::exists(path(NewId, "")))
    return failure(path(NewId, "") + ": " + Error.message());
  return !Error;
}

absl::Status Ledger::absorb(StringRef Id, StringRef Kept) const {
  LET_OR_RETURN(Repeat, find(Id));
  Repeat.FormerIds.push_back(Repeat.Id);
  RETURN_IF_ERROR(modify(Kept, [&](Finding &Record) {
                    for (const std::string &Each : Repeat.FormerIds)
                      if (!is_contained(Record.FormerIds, Each))
                        Record.FormerIds.push_back(Each);
                    return absl::OkStatus();
                  }).status());
  // Readers must not meet half a folder.
  const std::string Hidden = path(".gone-" + Id.str(), "");
  if (const std::error_code Error = sys::fs::rename(path(Id, ""), Hidden))
    return failure(path(Id, "") + ": " + Error.message());
  std::ignore = sys::fs::remove_directories(Hidden);
  return absl::OkStatus();
}

absl::Status Ledger::storeInput(StringRef Id, StringRef Name,
                                const Program &P) const {
  RETURN_IF_ERROR(writeFile(path(Id, Name) + ".bc", P.toInput().encode()));
  return writeFile(path(Id, Name) + ".ll", P.toText());
}

absl::StatusOr<bool> Ledger::create(const Finding &Record,
                                    const Program &Original) const {
  const std::string Draft = ".draft-" + std::to_string(getpid());
  const std::string Folder = path(Draft, ""), Final = path(Record.Id, "");
  auto Fill = [&] {
    RETURN_IF_ERROR(makeDirectory(Folder));
    RETURN_IF_ERROR(storeInput(Draft, "original", Original));
    const Observation Seen = {Record.Kind,     Record.Signature, Record.Log,
                              Record.Recorded, Record.Origin,    Record.On};
    RETURN_IF_ERROR(writeFile(path(Draft, "observation.json"),
                              formatv("{0:2}\n", toJSON(Seen)).str()));
    return storeRecord(Draft, Record);
  };
  const absl::Status Filled = Fill();
  const std::error_code Error =
      Filled.ok() ? sys::fs::rename(Folder, Final) : std::error_code();
  if (Filled.ok() && !Error)
    return true;
  std::ignore = sys::fs::remove_directories(Folder);
  RETURN_IF_ERROR(Filled);
  if (sys::fs::exists(Final))
    return false;
  return failure(Final + ": " + Error.message());
}

absl::Status Ledger::store(const RunRecord &Record) const {
  return writeFile(Directory.path("runs/" + Record.Id + ".json"),
                   formatv("{0}\n", toJSON(Record)).str());
}

std::string Ledger::reproducer(const Finding &Record,
                               StringRef Extension) const {
  const std::string Stem =
      path(Record.Id, Record.Reduction.hasResult() ? "reduced" : "original");
  // Text serves wherever bitcode does.
  return Stem + (sys::fs::exists(Stem + Extension) ? Extension.str() : ".ll");
}

std::vector<Remark> Ledger::remarks() const {
  std::vector<Remark> Records;
  for (const std::string &File : listDirectory(Directory.path("remarks")))
    keepOrWarn(readRecord<Remark>(File), Records);
  sort(Records, [](const Remark &L, const Remark &R) {
    return std::tie(L.Made, L.Id) < std::tie(R.Made, R.Id);
  });
  return Records;
}

absl::Status Ledger::store(const Remark &Record) const {
  RETURN_IF_ERROR(makeDirectory(Directory.path("remarks")));
  return writeFile(Directory.path("remarks/" + Record.Id + ".json"),
                   formatv("{0}\n", toJSON(Record)).str());
}

} // namespace lanefuzz
