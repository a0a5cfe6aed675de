#include "store/WorkDirectory.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"
#include <unistd.h>

#include <fcntl.h>

using namespace llvm;

namespace lanefuzz {

constexpr const char *Folders[] = {"corpus",     "findings", "runs",
                                   "intrinsics", "seeds",    "remarks",
                                   "pending",    "deaths"};

/// What cannot be read must not pass for an empty list. A missing folder is
/// one.
static absl::Status checkReadable(const WorkDirectory &Directory) {
  auto Check = [](const std::string &Path, int Flags) {
    const int Opened = open(Path.c_str(), O_RDONLY | O_CLOEXEC | Flags);
    if (Opened < 0 && errno != ENOENT)
      return failure(Path + ": " + sys::StrError());
    close(Opened);
    return absl::OkStatus();
  };
  for (const char *Folder : Folders) {
    // A link that leads nowhere stands for a folder that is out of reach.
    if (const std::string Path = Directory.path(Folder);
        sys::fs::is_symlink_file(Path) && !sys::fs::exists(Path))
      return failure(Path + ": is a link to nothing");
    RETURN_IF_ERROR(Check(Directory.path(Folder), O_DIRECTORY));
  }
  for (const std::string &Path : listDirectory(Directory.path("findings")))
    if (!sys::fs::is_regular_file(Path))
      RETURN_IF_ERROR(Check(Path + "/record.json", 0));
  for (const char *Folder : {"runs", "remarks"})
    for (const std::string &Path : listDirectory(Directory.path(Folder)))
      RETURN_IF_ERROR(Check(Path, 0));
  return absl::OkStatus();
}

absl::Status WorkDirectory::markCurrent() const {
  const std::string Marker = std::to_string(FormatVersion) + "\n";
  return readFile(path("format")).value_or("") == Marker
             ? absl::OkStatus()
             : writeFile(path("format"), Marker);
}

absl::StatusOr<WorkDirectory> WorkDirectory::open(const std::string &Path) {
  WorkDirectory Result(
      StringRef(Path).size() > 1 ? StringRef(Path).rtrim('/').str() : Path);
  const std::string Marker = Result.path("format");
  if (!sys::fs::exists(Marker))
    return failure(Path + (sys::fs::exists(Path)
                               ? ": is not a lanefuzz work directory"
                               : ": no such work directory"));
  LET_OR_RETURN(Text, readFile(Marker));
  unsigned Version = 0;
  if (!to_integer(StringRef(Text).trim(), Version) || Version == 0)
    return failure(Marker + ": does not hold a format version");
  if (Version > FormatVersion)
    return failure(Path + ": has format " + Twine(Version) +
                   ", from a newer lanefuzz; this one reads up to format " +
                   Twine(FormatVersion));
  RETURN_IF_ERROR(checkReadable(Result));
  return Result;
}

absl::StatusOr<WorkDirectory> WorkDirectory::claim(const std::string &Path) {
  RETURN_IF_ERROR(makeDirectory(Path));
  const WorkDirectory Unchecked(Path);
  if (!sys::fs::exists(Unchecked.path("format"))) {
    // Files in these folders may be replaced or minimised away.
    for (const char *Folder : Folders)
      if (!listDirectory(Unchecked.path(Folder)).empty())
        return failure(
            Path +
            ": is not a lanefuzz work directory, but has a folder named " +
            Folder);
    RETURN_IF_ERROR(Unchecked.markCurrent());
  }
  LET_OR_RETURN(Result, open(Path));

  // The children of a run that was just killed take a moment to go.
  for (int Try = 0; !Result.Claim; ++Try) {
    if (Try == 10)
      return failure(Path + ": is in use by another lanefuzz; use another "
                            "--dir, and merge later");
    usleep(Try ? 50000 : 0);
    LET_OR_RETURN(Lock, FileLock::tryTake(Result.path("lock")));
    if (Lock)
      Result.Claim = std::make_shared<FileLock>(std::move(*Lock));
  }
  for (const char *Folder : Folders)
    RETURN_IF_ERROR(makeDirectory(Result.path(Folder)));
  // The records of an older format are read as they are, but what is written
  // from here on would mislead an older lanefuzz.
  RETURN_IF_ERROR(Result.markCurrent());
  return std::move(Result);
}

std::string WorkDirectory::corpusPath(const Input &In) const {
  return path("corpus/" + contentName(In.Config.str() + "\n" + In.Ir, 20) +
              ".bc");
}

absl::Status WorkDirectory::addToCorpus(const Input &In) const {
  const std::string Path = corpusPath(In);
  return sys::fs::exists(Path) ? absl::OkStatus()
                               : writeFile(Path, In.encode());
}

std::vector<std::string> WorkDirectory::corpusFiles() const {
  return listDirectory(path("corpus"));
}

std::string WorkDirectory::pendingPath(const Input &In) const {
  return path("pending/" + sys::path::filename(corpusPath(In)));
}

} // namespace lanefuzz
