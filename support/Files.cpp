#include "support/Files.h"

#include "absl/strings/str_replace.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA1.h"
#include "llvm/Support/raw_ostream.h"

#include <array>
#include <fstream>
#include <set>
#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

static absl::Status statusOf(const Twine &Path, std::error_code Error) {
  return Error ? failure(Path + ": " + Error.message()) : absl::OkStatus();
}

/// Whether \p Path is a device, a pipe or a socket.
static bool isSpecialFile(const std::string &Path) {
  bool Special = false;
  return !sys::fs::is_other(Path, Special) && Special;
}

absl::StatusOr<std::string> readFile(const std::string &Path,
                                     uint64_t MaxMegabytes) {
  const std::string Source = Path == "-" ? "/dev/stdin" : Path;
  auto TooLarge = [&] {
    return failure(Path + ": is larger than " + Twine(MaxMegabytes) +
                   " MB; --max-input-mb raises the limit");
  };
  uint64_t Size = 0;
  if (!sys::fs::file_size(Source, Size) && Size > MaxMegabytes * Megabyte)
    return TooLarge();
  // Read in pieces, because a pipe does not tell its size.
  std::ifstream Stream(Source, std::ios::binary);
  std::string Contents;
  Contents.reserve(Size);
  std::array<char, 65536> Piece;
  while (Stream.read(Piece.data(), Piece.size()).gcount() > 0) {
    Contents.append(Piece.data(), Stream.gcount());
    if (Contents.size() > MaxMegabytes * Megabyte)
      return TooLarge();
  }
  if (!Stream.eof())
    return statusOf(Path, errnoAsErrorCode());
  return Contents;
}

static std::error_code writeInPlace(const std::string &Path,
                                    StringRef Contents) {
  std::error_code Error;
  raw_fd_ostream Stream(Path, Error);
  if (Error)
    return Error;
  Stream << Contents;
  Stream.flush();
  Error = Stream.error();
  Stream.clear_error();
  return Error;
}

// llvm::writeToOutput would do this, but it installs signal handlers of its
// own.
absl::Status writeFile(const std::string &Path, StringRef Contents) {
  if (Path == "-" || isSpecialFile(Path))
    return statusOf(Path, writeInPlace(Path, Contents));
  SmallString<128> Draft(sys::path::parent_path(Path));
  sys::path::append(Draft, ".draft-" + Twine(getpid()));
  std::error_code Error = writeInPlace(Draft.str().str(), Contents);
  if (!Error)
    Error = sys::fs::rename(Draft, Path);
  if (Error)
    unlink(Draft.c_str());
  return statusOf(Path, Error);
}

absl::Status makeDirectory(const std::string &Path) {
  RETURN_IF_ERROR(statusOf(Path, sys::fs::create_directories(Path)));
  return sys::fs::is_directory(Path) ? absl::OkStatus()
                                     : failure(Path + ": is not a directory");
}

std::vector<std::string> listDirectory(const std::string &Directory) {
  std::vector<std::string> Paths;
  std::error_code Error;
  for (sys::fs::directory_iterator It(Directory, Error), End;
       It != End && !Error; It.increment(Error))
    if (!sys::path::filename(It->path()).starts_with("."))
      Paths.push_back(It->path());
  sort(Paths);
  return Paths;
}

std::vector<std::string>
expandDirectories(const std::vector<std::string> &Paths) {
  std::vector<std::string> Files;
  for (const std::string &Path : Paths) {
    // A folder that cannot be listed stays, so that reading it gives the cause.
    if (!sys::fs::is_directory(Path) || access(Path.c_str(), R_OK) != 0) {
      Files.push_back(Path);
      continue;
    }
    std::vector<std::string> Entries = listDirectory(Path);
    // A linked folder may form a cycle, and reading a pipe may block for ever.
    erase_if(Entries, [](const std::string &Entry) {
      return isSpecialFile(Entry) ||
             (sys::fs::is_symlink_file(Entry) && sys::fs::is_directory(Entry));
    });
    append_range(Files, expandDirectories(Entries));
  }
  return Files;
}

std::string decodeText(StringRef Bytes) {
  const ArrayRef<char> Raw(Bytes.data(), Bytes.size());
  std::string Converted;
  if (hasUTF16ByteOrderMark(Raw) && convertUTF16ToUTF8String(Raw, Converted))
    Bytes = Converted;
  Bytes.consume_front("\xEF\xBB\xBF");
  return absl::StrReplaceAll({Bytes.data(), Bytes.size()},
                             {{"\r\n", "\n"}, {"\r", "\n"}});
}

std::string distinctLines(StringRef Text) {
  SmallVector<StringRef> Lines;
  SplitString(Text, Lines, "\n");
  return join(std::set<StringRef>(Lines.begin(), Lines.end()), "\n") + "\n";
}

std::string contentName(StringRef Contents, unsigned Digits) {
  return toHex(SHA1::hash(arrayRefFromStringRef(Contents)), /*LowerCase=*/true)
      .substr(0, Digits);
}

} // namespace lanefuzz
