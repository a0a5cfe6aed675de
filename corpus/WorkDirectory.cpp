#include "corpus/WorkDirectory.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

constexpr const char *Folders[] = {"corpus", "findings", "runs", "intrinsics",
                                   "seeds"};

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
    RETURN_IF_ERROR(writeFile(Unchecked.path("format"),
                              std::to_string(FormatVersion) + "\n"));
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

} // namespace lanefuzz
