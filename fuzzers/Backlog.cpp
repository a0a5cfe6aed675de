#include "fuzzers/Backlog.h"

#include "support/Process.h"

#include <unistd.h>

using namespace llvm;

namespace lanefuzz {

Backlog::Backlog(const JobContext &Context) : Context(Context) {
  for (const std::string &Path :
       listDirectory(Context.Store.directory().path("pending")))
    if (Context.owns(sys::path::stem(Path)))
      Paths.push_back(Path);
}

void Backlog::add(const Input &In) {
  constexpr size_t MaxWaiting = 64;
  const WorkDirectory &Directory = Context.Store.directory();
  const std::string Path = Directory.path(
      "pending/" + sys::path::filename(Directory.corpusPath(In)));
  if (Paths.size() >= MaxWaiting)
    ++Context.State.Unexamined;
  else if (!is_contained(Paths, Path) &&
           Context.require(writeFile(Path, In.encode())))
    Paths.push_back(Path);
}

void Backlog::takeNext(function_ref<void(const Input &)> Judge) {
  const std::string Path = std::move(Paths.front());
  Paths.pop_front();
  const absl::StatusOr<Input> In = loadInput(Path);
  if (In.ok())
    Judge(*In);
  if (!stopRequested() && !is_contained(Paths, Path))
    unlink(Path.c_str());
}

} // namespace lanefuzz
