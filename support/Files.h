// Reading and writing files. Every error names the path.

#ifndef LANEFUZZ_SUPPORT_FILES_H
#define LANEFUZZ_SUPPORT_FILES_H

#include "support/Status.h"

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <string>
#include <vector>

namespace lanefuzz {

constexpr uint64_t Megabyte = uint64_t{1} << 20;
constexpr uint64_t DefaultMaxInputMegabytes = 512;

/// Reads a file, or standard input for "-". Refuses one over the limit before
/// reading it.
absl::StatusOr<std::string> readFile(const std::string &Path,
                                     uint64_t MaxMegabytes = UINT32_MAX);

/// Replaces \p Path in one step, so that a reader sees all of it or none.
absl::Status writeFile(const std::string &Path, llvm::StringRef Contents);

absl::Status makeDirectory(const std::string &Path);

/// The sorted paths in \p Directory, which may be missing. Leaves out hidden
/// files and unfinished writes.
std::vector<std::string> listDirectory(const std::string &Directory);

/// Replaces each folder among \p Paths by the files below it.
std::vector<std::string>
expandDirectories(const std::vector<std::string> &Paths);

/// Text as an editor shows it: UTF-8, with no byte-order mark or CRLF.
std::string decodeText(llvm::StringRef Bytes);

/// The lines of \p Text that are not empty, sorted, each once.
std::string distinctLines(llvm::StringRef Text);

/// A short name for \p Contents that is the same on every machine.
std::string contentName(llvm::StringRef Contents, unsigned Digits);

} // namespace lanefuzz

#endif // LANEFUZZ_SUPPORT_FILES_H
