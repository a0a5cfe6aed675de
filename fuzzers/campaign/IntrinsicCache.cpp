#include "fuzzers/campaign/IntrinsicCache.h"

#include "compat/Version.h"
#include "llvm/ADT/StringExtras.h"

#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

namespace {
/// Each file is named by the time at which it was begun, and by a build of
/// LLVM.
struct Caches {
  explicit Caches(const WorkDirectory &Directory) {
    for (const std::string &Path : listDirectory(Directory.path("intrinsics")))
      (StringRef(Path).ends_with(llvmBuildId() + ".tsv") ? Own : Others)
          .push_back(Path);
  }
  std::vector<std::string> Own, Others;
};
} // namespace

StringSet<> loadIntrinsics(const WorkDirectory &Directory,
                           TargetIntrinsics &Intrinsics) {
  StringSet<> FormerlyUsable;
  const Caches Files(Directory);
  for (const std::string &Path : Files.Own)
    Intrinsics.load(readFile(Path).value_or(""), /*FromThisBuild=*/true);
  if (Files.Others.empty())
    return FormerlyUsable;
  const std::string Previous = readFile(Files.Others.back()).value_or("");
  Intrinsics.load(Previous, /*FromThisBuild=*/false);
  for (const StringRef Line : split(Previous, '\n'))
    FormerlyUsable.insert(Line.split('\t').first);
  return FormerlyUsable;
}

absl::Status exchangeIntrinsics(const WorkDirectory &Directory,
                                TargetIntrinsics &Intrinsics,
                                const Clock &Time) {
  const Caches Files(Directory);
  // Other jobs write here too. One that loses a race writes again later.
  for (const std::string &Path : Files.Own)
    Intrinsics.load(readFile(Path).value_or(""), /*FromThisBuild=*/true);
  const std::string Known = Intrinsics.save();
  if (Known.empty())
    return absl::OkStatus();

  std::string Begun = Time.timestamp().substr(0, strlen("2000-01-01T00:00:00"));
  erase_if(Begun, [](char C) { return !isDigit(C); });
  const std::string Path =
      Files.Own.empty()
          ? Directory.path("intrinsics/" + Begun + "-" + llvmBuildId() + ".tsv")
          : Files.Own.front();
  RETURN_IF_ERROR(writeFile(Path, Known));
  for (const std::string &Old : concat<const std::string>(
           ArrayRef(Files.Own).drop_front(!Files.Own.empty()),
           ArrayRef(Files.Others).drop_back(!Files.Others.empty())))
    unlink(Old.c_str());
  return absl::OkStatus();
}

} // namespace lanefuzz
